package bulti.core.codec;

import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes sorted collections of elements that are in order already. As in Java serialization, trees
 * compare nothing, since an order may rest on transient fields or never call two elements equal.
 */
final class SortedCopies {
  private SortedCopies() {}

  static SortedSet<@Nullable Object> treeSet(
      @Nullable Comparator<Object> order, List<@Nullable Object> elements) {
    return new TreeSet<>(asSorted(order, elements));
  }

  static SortedMap<@Nullable Object, @Nullable Object> treeMap(
      @Nullable Comparator<Object> order,
      List<Map.Entry<@Nullable Object, @Nullable Object>> entries) {
    SortedMap<@Nullable Object, @Nullable Object> listed =
        new TreeMap<>(order) {
          @Override
          public int size() {
            return entries.size();
          }

          @Override
          public Set<Map.Entry<@Nullable Object, @Nullable Object>> entrySet() {
            return asSorted(null, entries);
          }
        };
    return new TreeMap<>(listed);
  }

  /**
   * Takes the elements in the order of the heap that held them, and mends that heap as Java does.
   */
  static PriorityQueue<@Nullable Object> priorityQueue(
      @Nullable Comparator<Object> order, List<@Nullable Object> elements) {
    // Removing in bulk is the one way to have a queue with a comparator rebuild its heap.
    Object extra = new Object();
    elements.add(extra);
    PriorityQueue<@Nullable Object> queue = new PriorityQueue<>(asSorted(order, elements));
    queue.removeIf(element -> element == extra);
    return queue;
  }

  /** Has just what the JDK's constructors ask of a sorted set. */
  private static <T extends @Nullable Object> SortedSet<T> asSorted(
      @Nullable Comparator<Object> order, List<T> elements) {
    return new TreeSet<T>(order) {
      @Override
      public int size() {
        return elements.size();
      }

      @Override
      public Iterator<T> iterator() {
        return elements.iterator();
      }
    };
  }
}
