package bulti.core.key;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;
import scala.Tuple1;
import scala.collection.Iterable;
import scala.collection.Iterator;
import scala.collection.Map;
import scala.collection.Seq;
import scala.collection.Set;
import scala.runtime.Statics;

/** Scala's sequences, sets and maps, by their elements. A map's elements are its pairs. */
final class ScalaCollectionShape extends Shape {
  private final Class<?> family;

  private ScalaCollectionShape(Class<?> family) {
    this.family = family;
  }

  static Shape choose(Class<?> type) {
    if (Keys.ownerOfEquals(type).getName().startsWith("scala.collection.")) {
      for (Class<?> family : List.of(Seq.class, Set.class, Map.class)) {
        if (family.isAssignableFrom(type)) {
          return new ScalaCollectionShape(family);
        }
      }
    }
    return OPAQUE;
  }

  @Override
  int hash(Object key) {
    if (keepsOwnHash(key)) {
      return key.hashCode();
    }
    int hash = 0;
    for (Iterator<?> elements = iterator(key); elements.hasNext(); ) {
      int own = Products.hashElement(elements.next());
      hash = family == Seq.class ? Statics.mix(hash, own) : hash + own;
    }
    return Statics.finalizeHash(hash, 0);
  }

  @Override
  boolean keepsOwnHash(Object key) {
    for (Iterator<?> elements = iterator(key); elements.hasNext(); ) {
      if (!Products.elementKeepsOwnHash(elements.next())) {
        return false;
      }
    }
    return true;
  }

  @Override
  boolean equal(Object key, Object other) {
    if (!family.isInstance(other)) {
      return false;
    } else if (family != Seq.class) {
      return key.equals(other) || count(key).equals(count(other));
    }
    Iterator<?> mine = iterator(key);
    Iterator<?> theirs = iterator(other);
    while (mine.hasNext()) {
      if (!theirs.hasNext() || !Products.equalElements(mine.next(), theirs.next())) {
        return false;
      }
    }
    return !theirs.hasNext();
  }

  @Override
  KeyParts parts(Object key) {
    List<@Nullable Object> parts = new ArrayList<>();
    for (Iterator<?> elements = iterator(key); elements.hasNext(); ) {
      parts.add(elements.next());
    }
    return new KeyParts(family.getName(), parts, family == Seq.class);
  }

  /** Counts, because a set may hold several arrays of one content. */
  private static java.util.Map<Key, Integer> count(Object collection) {
    HashMap<Key, Integer> counts = new HashMap<>();
    for (Iterator<?> elements = iterator(collection); elements.hasNext(); ) {
      counts.merge(new Key(new Tuple1<>(elements.next())), 1, Integer::sum);
    }
    return counts;
  }

  private static Iterator<?> iterator(Object collection) {
    return ((Iterable<?>) collection).iterator();
  }
}
