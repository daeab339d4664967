package bulti.core.size;

import bulti.core.codec.Scalars;
import bulti.core.reflect.InstanceField;
import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.ArrayList;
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
 * cost hardly grows with their length.
 */
public final class ObjectSizes {
  private static final int FIRST_SAMPLE = 64;
  private static final long LINKED_NODE_BYTES = 16 + 6L * Footprint.REFERENCE_BYTES;
  private static final long STRING_BYTES = Footprint.of(String.class).bytes();

  /**
   * A sample takes parts that many elements share for the elements' own. So it is enlarged until an
   * object stands for no more than this, which keeps the cost small beside the size.
   */
  private static final long MOST_BYTES_FOR_A_VISIT = 16 << 10;

  /** Past this many objects, only those that are large by themselves are remembered. */
  private static final int MOST_REMEMBERED = 1 << 12;

  private static final int LARGE_OBJECT = 1 << 10;

  /** An object that stands for {@code weight} like it. */
  private record Visit(Object object, double weight) {}

  private final Set<Object> counted = Collections.newSetFromMap(new IdentityHashMap<>());
  private final Deque<Visit> pending = new ArrayDeque<>();
  private final List<Object> memorable = new ArrayList<>();
  private int sample;
  private boolean sampled;

  /** A count that has met nothing yet. */
  public ObjectSizes() {}

  /** The bytes of this object and of all that it holds, each object counted once. */
  public static long estimate(@Nullable Object root) {
    if (root == null) {
      return 0;
    } else if (root instanceof String text) {
      return sizeOf(text);
    } else if (root instanceof Long || root instanceof Integer || root instanceof Double) {
      return Footprint.of(root.getClass()).bytes();
    }
    return estimateElements(new Object[] {root}, 1);
  }

  /** The bytes that the first {@code count} elements hold, without the array itself. */
  public static long estimateElements(@Nullable Object[] elements, int count) {
    return new ObjectSizes().measure(elements, count);
  }

  /** The bytes that these records and their array add to those that were added before. */
  public long add(@Nullable Object[] records) {
    long bytes = measure(records, records.length);
    counted.addAll(memorable);
    return bytes + Footprint.ofArray(Object.class, records.length);
  }

  private long measure(@Nullable Object[] elements, int count) {
    for (sample = FIRST_SAMPLE; ; sample *= 4) {
      Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
      memorable.clear();
      sampled = false;
      double total = 0;
      long visits = 0;
      pushElements(elements, count, 1);
      for (Visit visit = pending.poll(); visit != null; visit = pending.poll(), visits++) {
        Object object = visit.object();
        if (!counted.contains(object) && seen.add(object)) {
          long bytes = visit(object, visit.weight());
          total += visit.weight() * bytes;
          if (bytes >= LARGE_OBJECT || counted.size() + memorable.size() < MOST_REMEMBERED) {
            memorable.add(object);
          }
        }
      }
      if (!sampled || total <= visits * MOST_BYTES_FOR_A_VISIT) {
        return (long) total;
      }
    }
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
      if (nodes.size() / 4 > sample) {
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
    if (count / 4 <= sample) {
      for (int i = 0; i < count; i++) {
        push(elements[i], weight);
      }
      return;
    }
    sampled = true;
    // A place picked at random within each stride, lest the stride match a period in the data.
    SplittableRandom random = new SplittableRandom(count);
    double rest = weight * (count - sample) / sample;
    for (int round = 0; round < 2; round++) {
      for (long stride = round; stride < 2L * sample; stride += 2) {
        int from = (int) (stride * count / (2L * sample));
        int to = (int) ((stride + 1) * count / (2L * sample));
        push(elements[random.nextInt(from, to)], round == 0 ? rest : weight);
      }
    }
  }

  /** As {@link #pushElements}, where only the first elements are quick to reach. */
  private void pushLinked(Collection<?> nodes, boolean entries, double weight) {
    sampled = true;
    Iterator<?> iterator = nodes.iterator();
    double rest = weight * (nodes.size() - sample) / sample;
    for (int i = 0; i < 2L * sample; i++) {
      Object node = iterator.next();
      double share = i < sample ? rest : weight;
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
