package bulti.core.key;

import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * The keys' own {@code hashCode} and {@code equals}, except that enums hash by name and arrays
 * count by content, also inside tuples, lists, sets, maps, optionals, records and case classes.
 */
public final class Keys {
  /** Past this, a key's parts may lead in a circle. */
  private static final int DEEPEST = 8;

  private Keys() {}

  public static int hash(@Nullable Object key) {
    if (key instanceof String text) {
      return text.hashCode();
    } else if (key instanceof Long number) {
      return number.hashCode();
    } else if (key instanceof Integer number) {
      return number;
    } else if (key == null) {
      return 0;
    } else if (key.getClass() == Tuple2.class) {
      return Products.hashPair((Tuple2<?, ?>) key);
    }
    return Shape.of(key.getClass()).hash(key);
  }

  public static boolean equal(@Nullable Object left, @Nullable Object right) {
    if (left == right) {
      return true;
    } else if (left == null || right == null) {
      return false;
    } else if (left instanceof String text) {
      return text.equals(right);
    } else if (left instanceof Long number) {
      return number.equals(right);
    } else if (left instanceof Integer number) {
      return number.equals(right);
    } else if (left.getClass() == Tuple2.class && right instanceof Tuple2<?, ?> pair) {
      return Products.equalPairs((Tuple2<?, ?>) left, pair);
    }
    return Shape.of(left.getClass()).equal(left, right);
  }

  /** The parts by which the key is compared, or null if it has none that are known. */
  public static @Nullable KeyParts parts(Object key) {
    return Shape.of(key.getClass()).parts(key);
  }

  /**
   * A second hash in which equal keys agree, for telling apart keys whose own hash is weak. It is
   * taken over the key's {@link #parts}, and costs more.
   */
  public static long contentHash(@Nullable Object key) {
    return contentHash(key, DEEPEST);
  }

  private static long contentHash(@Nullable Object value, int depthLeft) {
    // In a tuple 'a', 97 and 97.0 are equal, and so are 0.0 and -0.0.
    if (value instanceof Number number) {
      return mix(Double.doubleToLongBits(number.doubleValue() + 0.0));
    } else if (value instanceof Character character) {
      return mix(Double.doubleToLongBits(character));
    }
    KeyParts parts =
        value == null || value instanceof String || depthLeft == 0 ? null : parts(value);
    if (parts == null) {
      return mix(hash(value));
    }
    long hash = 1;
    for (Object part : parts.values()) {
      hash = (parts.ordered() ? mix(hash) : hash) + contentHash(part, depthLeft - 1);
    }
    return mix(hash);
  }

  private static long mix(long bits) {
    long mixed = (bits ^ bits >>> 32) * 0x9E3779B97F4A7C15L + 1;
    return (mixed ^ mixed >>> 29) * 0xBF58476D1CE4E5B9L;
  }

  /** The partition, of {@code count}, in which Spark's {@code HashPartitioner} places the key. */
  public static int partition(@Nullable Object key, int count) {
    return partitionOfHash(hash(key), count);
  }

  /** As {@link Math#floorMod}, whose branch on the sign no processor could predict. */
  public static int partitionOfHash(int hash, int count) {
    int rest = hash % count;
    return rest + (rest >> 31 & count);
  }

  /** The key's range among sorted bounds. A key that equals a bound goes with the keys below it. */
  public static int range(
      @Nullable Object key, @Nullable Object[] bounds, Comparator<@Nullable Object> order) {
    int low = 0;
    int high = bounds.length;
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (order.compare(key, bounds[middle]) > 0) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  /** The class that declares the {@code equals} method of {@code type}. */
  public static Class<?> ownerOfEquals(Class<?> type) {
    try {
      return type.getMethod("equals", Object.class).getDeclaringClass();
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " has no equals method", e);
    }
  }

  /**
   * Whether this is a record class whose {@code equals} and {@code hashCode} the compiler wrote.
   */
  public static boolean isComparedByComponents(Class<?> type) {
    return type.isRecord() && RecordShape.hasGeneratedEquality(type);
  }
}
