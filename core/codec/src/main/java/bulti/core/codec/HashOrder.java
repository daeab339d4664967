package bulti.core.codec;

import java.util.Collection;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import scala.Equals;
import scala.Product;

/**
 * Tells which collections may list equal contents in another order in another process. An enum, and
 * so whatever holds one, hashes by identity, and {@code Set.of} and {@code Map.of} shuffle on
 * purpose.
 */
final class HashOrder {
  private HashOrder() {}

  static boolean mayVary(@Nullable Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.size() > 1 && !isOrdered(map) && (isOtherTable(map) || holdsObject(map.keySet()));
    } else if (value instanceof Set<?> set) {
      return set.size() > 1 && !isOrdered(set) && (isOtherTable(set) || holdsObject(set));
    } else if (value instanceof Equals && !(value instanceof Product)) {
      return ScalaHashOrder.mayVary(value);
    }
    // A map's values are in the order of keys that cannot be seen from here.
    return isUnordered(value);
  }

  /** Whether this is a collection whose order is no part of its meaning. */
  static boolean isUnordered(@Nullable Object value) {
    return value instanceof Collection && !(value instanceof List || value instanceof Queue);
  }

  private static boolean isOrdered(Object table) {
    return table instanceof SortedMap
        || table instanceof SortedSet
        || table instanceof LinkedHashMap
        || table instanceof LinkedHashSet
        || table instanceof EnumMap
        || table instanceof EnumSet;
  }

  /** Only of these two tables is it known that scalars always lie in the same order. */
  private static boolean isOtherTable(Object table) {
    return !(table instanceof HashMap || table instanceof HashSet);
  }

  private static boolean holdsObject(Set<?> keys) {
    for (Object key : keys) {
      if (!Scalars.isScalar(key)) {
        return true;
      }
    }
    return false;
  }
}
