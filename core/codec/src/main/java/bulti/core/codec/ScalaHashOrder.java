package bulti.core.codec;

import scala.collection.Iterator;
import scala.collection.Map;
import scala.collection.SeqMap;
import scala.collection.Set;
import scala.collection.SortedMap;
import scala.collection.SortedSet;
import scala.collection.mutable.LinkedHashSet;

/** {@link HashOrder} for Scala's collections. */
final class ScalaHashOrder {
  private ScalaHashOrder() {}

  static boolean mayVary(Object value) {
    if (value instanceof Map<?, ?> map) {
      return map.size() > 1
          && !(map instanceof SortedMap || map instanceof SeqMap)
          && holdsObject(map.keysIterator());
    }
    return value instanceof Set<?> set
        && set.size() > 1
        && !(set instanceof SortedSet || set instanceof LinkedHashSet)
        && holdsObject(set.iterator());
  }

  private static boolean holdsObject(Iterator<?> keys) {
    while (keys.hasNext()) {
      if (!Scalars.isScalar(keys.next())) {
        return true;
      }
    }
    return false;
  }
}
