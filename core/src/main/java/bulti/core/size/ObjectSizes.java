package bulti.core.size;

import bulti.core.codec.Scalars;
import bulti.core.reflect.InstanceField;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that an object graph takes. Large arrays and collections are sampled, so the
 * cost does not grow with their length.
 */
public final class ObjectSizes {
  private static final int SAMPLE = 64;
  private static final int LARGEST_COUNTED = 4 * SAMPLE;
  private static final long LINKED_NODE_BYTES = 16 + 6L * Footprint.REFERENCE_BYTES;
  private static final long STRING_BYTES = Footprint.of(String.class).bytes();

  /** An object that stands for {@code weight} like it. */
  private record Visit(Object object, double weight) {}

  private final Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Visit> pending = new ArrayDeque<>();
  private double total;

  private ObjectSizes() {}

  /** The bytes of this object and of all that it holds, each object counted once. */
  public static long estimate(@Nullable Object root) {
    if (root == null) {
      return 0;
    } else if (root instanceof String text) {
      return sizeOf(text);
    } else if (root instanceof Long || root instanceof Integer || root instanceof Double) {
      return Footprint.of(root.getClass()).bytes();
    }
    ObjectSizes walk = new ObjectSizes();
    walk.push(root, 1);
    return walk.finish();
  }

  /** The bytes that the first {@code count} elements hold, without the array itself. */
  public static long estimateElements(@Nullable Object[] elements, int count) {
    ObjectSizes walk = new ObjectSizes();
    walk.pushElements(elements, count, 1);
    return walk.finish();
  }

  private long finish() {
    for (Visit visit = pending.poll(); visit != null; visit = pending.poll()) {
      if (seen.add(visit.object())) {
        total += visit.weight() * visit(visit.object(), visit.weight());
      }
    }
    return (long) total;
  }

  /** Queues what the object holds, and returns its own size. */
  private long visit(Object object, double weight) {
    Class<?> type = object.getClass();
    if (object instanceof String text) {
      return sizeOf(text);
    } else if (type.isArray()) {
      if (object instanceof Object[] elements) {
        pushElements(elements, elements.length, weight);
      }
      return Footprint.ofArray(type.getComponentType(), Array.getLength(object));
    }
    Footprint footprint = Footprint.of(type);
    if (type == LinkedList.class || type == TreeMap.class || type == LinkedHashMap.class) {
      Collection<?> nodes = object instanceof Map<?, ?> map ? map.entrySet() : (List<?>) object;
      if (nodes.size() > LARGEST_COUNTED) {
        pushLinked(nodes, object instanceof Map, weight);
        return footprint.bytes() + nodes.size() * LINKED_NODE_BYTES;
      }
    }
    for (InstanceField field : footprint.references()) {
      push(field.reference(object), weight);
    }
    return footprint.bytes();
  }

  /**
   * Takes two samples. The one that is walked first counts only for itself, and so uses up what the
   * elements share; the other stands for all the rest.
   */
  private void pushElements(@Nullable Object[] elements, int count, double weight) {
    if (count <= LARGEST_COUNTED) {
      for (int i = 0; i < count; i++) {
        push(elements[i], weight);
      }
      return;
    }
    // A place picked at random within each stride, lest the stride match a period in the data.
    SplittableRandom random = new SplittableRandom(count);
    double rest = weight * (count - SAMPLE) / SAMPLE;
    for (int round = 0; round < 2; round++) {
      for (long stride = round; stride < 2 * SAMPLE; stride += 2) {
        int from = (int) (stride * count / (2 * SAMPLE));
        int to = (int) ((stride + 1) * count / (2 * SAMPLE));
        push(elements[random.nextInt(from, to)], round == 0 ? rest : weight);
      }
    }
  }

  /** As {@link #pushElements}, where only the first elements are quick to reach. */
  private void pushLinked(Collection<?> nodes, boolean entries, double weight) {
    Iterator<?> iterator = nodes.iterator();
    double rest = weight * (nodes.size() - SAMPLE) / SAMPLE;
    for (int i = 0; i < 2 * SAMPLE; i++) {
      Object node = iterator.next();
      double share = i < SAMPLE ? rest : weight;
      if (entries && node instanceof Map.Entry<?, ?> entry) {
        push(entry.getKey(), share);
        push(entry.getValue(), share);
      } else {
        push(node, share);
      }
    }
  }

  private void push(@Nullable Object object, double weight) {
    if (object != null) {
      pending.push(new Visit(object, weight));
    }
  }

  private static long sizeOf(String text) {
    Class<?> unit = Scalars.latinBytes(text) == null ? char.class : byte.class;
    return STRING_BYTES + Footprint.ofArray(unit, text.length());
  }
}
