package bulti.executor.table;

import bulti.core.codec.Scalars;
import bulti.executor.memory.ArrayPool;
import org.jspecify.annotations.Nullable;

/**
 * Finds integer or long keys by arithmetic, where they lie close together at equal steps: ids,
 * days, or a partition's every n-th id. Such a key has a slot to itself, so it is neither hashed
 * nor compared. Keys are given as the two longs of an {@link EncodedKey}.
 */
final class DirectIndex {
  /** The slot of every key that has none of its own. It stays empty. */
  static final int OUTSIDE = 0;

  /** The bits that tell integers, longs of up to seven bytes and all other keys apart. */
  private static final int TYPE = 0xF8;

  /** Each slot's key's number plus one, or zero. */
  private final int[] slots;

  private final int type;
  private final long origin;
  private final int shift;
  private final long inverse;

  private DirectIndex(int type, long least, long step, int[] slots) {
    this.slots = slots;
    this.type = type;
    this.origin = least - step;
    this.shift = Long.numberOfTrailingZeros(step);
    this.inverse = inverseOf(step >>> shift);
  }

  /**
   * An empty index with a slot for each entry's key that has the type of the last, or null if many
   * have another, or that takes more than {@code mostSlots}, a power of two.
   */
  static @Nullable DirectIndex spanning(long[] entries, int count, long mostSlots, ArrayPool pool) {
    int last = 2 * Math.max(0, count - 1);
    int type = typeOf(entries[last], entries[last + 1]);
    if (type != Scalars.LONG && type != Scalars.INTEGER) {
      return null;
    }
    long least = entries[last] >>> 8;
    long greatest = least;
    long step = 0;
    int others = 0;
    for (int at = 0; at < last; at += 2) {
      if (typeOf(entries[at], entries[at + 1]) != type) {
        if (++others > count / 8) {
          return null;
        }
      } else {
        long bits = entries[at] >>> 8;
        step = commonDivisor(Math.abs(bits - least), step);
        least = Math.min(least, bits);
        greatest = Math.max(greatest, bits);
        if ((greatest - least) / Math.max(1, step) + 2 > mostSlots) {
          return null;
        }
      }
    }
    step = Math.max(1, step);
    // Keys that ascend will go on past the greatest.
    int headroom = greatest == entries[last] >>> 8 ? 4 : 1;
    int needed = (int) Math.min(mostSlots, headroom * ((greatest - least) / step) + 2);
    return new DirectIndex(type, least, step, pool.zeros(2 * Integer.highestOneBit(needed - 1)));
  }

  /** The key's number, or -1. */
  int find(long low, long high) {
    return slots[slotOf(low, high)] - 1;
  }

  void findAll(long[] keys, int count, int[] numbers) {
    for (int i = 0; i < count; i++) {
      numbers[i] = slotOf(keys[2 * i], keys[2 * i + 1]);
    }
    for (int i = 0; i < count; i++) {
      numbers[i] = slots[numbers[i]] - 1;
    }
  }

  /** The number of the key with this slot of its own, or -1 if it had none and now has this one. */
  int putIfAbsent(int slot, int number) {
    int known = slots[slot] - 1;
    if (known < 0) {
      slots[slot] = number + 1;
    }
    return known;
  }

  long bytes() {
    return (long) Integer.BYTES * slots.length;
  }

  void recycle(ArrayPool pool) {
    pool.recycle(slots);
  }

  int slotOf(long low, long high) {
    // Divides by the step. It maps longs one to one, so what is no multiple lands far outside.
    long slot = Long.rotateRight(((low >>> 8) - origin) * inverse, shift);
    long misfit = (typeOf(low, high) ^ type) | (slot & -slots.length);
    return (int) (slot & ~((misfit | -misfit) >> 63));
  }

  private static int typeOf(long low, long high) {
    return (int) ((low & TYPE) | (high >> 63));
  }

  private static long commonDivisor(long first, long second) {
    return second == 0 ? first : commonDivisor(second, first % second);
  }

  /**
   * The long whose product with this odd one is 1. Each of Newton's steps doubles its right bits.
   */
  private static long inverseOf(long odd) {
    long inverse = odd;
    while (odd * inverse != 1) {
      inverse *= 2 - odd * inverse;
    }
    return inverse;
  }
}
