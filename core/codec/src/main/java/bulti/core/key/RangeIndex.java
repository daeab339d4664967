package bulti.core.key;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds a key's range among strings or numbers in natural order by their prefixes. Which side of a
 * bound a key falls on cannot be predicted, so the search has no branch on it.
 */
public final class RangeIndex {
  /** Only comparing the key itself can tell. */
  public static final int UNKNOWN = -1;

  private static final int CHARACTERS = 7;

  private final @Nullable Class<?> type;

  /** What all bounds begin with, if they are strings. Prefixes are taken after it. */
  private final String start;

  /** Padded to a power of two, with at least one that is above all keys. */
  private final long[] prefixes;

  /** An index of these ascending bounds. It knows no range if their prefixes say too little. */
  public RangeIndex(@Nullable Object[] bounds) {
    Object first = bounds.length == 0 ? null : bounds[0];
    boolean usable =
        first instanceof String
            || first instanceof Long
            || first instanceof Integer
            || first instanceof Double;
    Class<?> shared = first == null ? null : first.getClass();
    start = sharedStart(bounds);
    prefixes = new long[2 * Integer.highestOneBit(Math.max(1, bounds.length))];
    Arrays.fill(prefixes, 1L << 62);
    int repeats = 0;
    for (int i = 0; usable && i < bounds.length; i++) {
      Object bound = bounds[i];
      if (bound == null || bound.getClass() != shared) {
        usable = false;
      } else {
        prefixes[i] = prefix(bound);
        repeats += i > 0 && prefixes[i] == prefixes[i - 1] ? 1 : 0;
      }
    }
    type = usable && 2 * repeats < bounds.length ? shared : null;
  }

  /** How many bounds are below the key, or {@link #UNKNOWN}. */
  public int range(@Nullable Object key) {
    if (key == null
        || key.getClass() != type
        || (key instanceof String text && !text.startsWith(start))) {
      return UNKNOWN;
    }
    long prefix = prefix(key);
    int below = 0;
    for (int step = prefixes.length >>> 1; step > 0; step >>>= 1) {
      below += step & (int) ((prefixes[below + step - 1] - prefix) >> 63);
    }
    return prefixes[below] == prefix ? UNKNOWN : below;
  }

  private static String sharedStart(@Nullable Object[] bounds) {
    if (bounds.length > 1
        && bounds[0] instanceof String first
        && bounds[bounds.length - 1] instanceof String last) {
      int differing = Arrays.mismatch(first.toCharArray(), last.toCharArray());
      // The last few shared characters stay in the prefix, for the keys beyond the outer bounds.
      return first.substring(0, Math.max(0, differing - 2));
    }
    return "";
  }

  /** Never less for a greater key. It has 62 bits at most, so that differences do not overflow. */
  private long prefix(Object key) {
    if (key instanceof String text) {
      long prefix = 0;
      for (int i = 0; i < Math.min(CHARACTERS, text.length() - start.length()); i++) {
        int shift = Byte.SIZE * (CHARACTERS - 1 - i);
        long unit = text.charAt(start.length() + i);
        if (unit >= 0xFF) {
          return prefix | 0xFFL << shift;
        }
        prefix |= unit << shift;
      }
      return prefix;
    } else if (key instanceof Integer number) {
      return number;
    }
    return (key instanceof Long number ? number : OrderedBytes.wholeOf((Double) key)) >> 2;
  }
}
