package bulti.core.codec;

import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/** Sends a view of a collection, or a map's entry, as an ordinary one with the same content. */
final class PlainCopy implements Surrogate {
  @Override
  @SuppressWarnings("JdkObsolete") // The one queue that keeps any order and takes nulls.
  public Object describe(Object view) {
    if (view instanceof SortedMap<?, ?> sorted) {
      return new TreeMap<>(sorted);
    } else if (view instanceof Map<?, ?> map) {
      return new LinkedHashMap<>(map);
    } else if (view instanceof SortedSet<?> sorted) {
      return new TreeSet<>(sorted);
    } else if (view instanceof Set<?> set) {
      return new LinkedHashSet<>(set);
    } else if (view instanceof Queue<?> queue) {
      return new LinkedList<>(queue);
    } else if (view instanceof Collection<?> elements) {
      return new ArrayList<>(elements);
    }
    return new AbstractMap.SimpleEntry<>((Map.Entry<?, ?>) view);
  }

  @Override
  public Object rebuild(Object copy) {
    return copy;
  }
}
