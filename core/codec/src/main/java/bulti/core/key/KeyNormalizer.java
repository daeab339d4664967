package bulti.core.key;

import bulti.core.bytes.ByteOutput;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * Writes keys as bytes that, unsigned, sort as a comparator sorts the keys. No key's bytes are the
 * beginning of another's.
 */
public interface KeyNormalizer {
  /** Null if it is not known how the comparator orders. */
  static @Nullable KeyNormalizer of(Comparator<?> order) {
    return order.getClass().getName().startsWith(OrderingNormalizers.LIBRARY)
        ? OrderingNormalizers.of(order)
        : null;
  }

  /**
   * Appends the key's bytes.
   *
   * @throws RuntimeException for a null, or whatever else only the comparator can judge
   */
  void write(@Nullable Object key, ByteOutput out);

  /** The normalizer for the opposite order. */
  default KeyNormalizer reversed() {
    return (key, out) -> {
      int start = out.size();
      write(key, out);
      OrderedBytes.reverseFrom(start, out);
    };
  }
}
