package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.key.Keys;
import bulti.executor.memory.Arena;
import bulti.executor.records.StoredPair;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A stable sort of stored pairs by their decoded keys. Comparing objects all over the heap costs a
 * cache miss each time, so many pairs are first split into ranges by a sample of their keys. Each
 * range is then decoded again, and sorted while it is in the cache.
 */
final class DecodedSort {
  private static final int RANGE_PAIRS = 2048;
  private static final int MOST_RANGES = 2048;
  private static final int SAMPLES_PER_RANGE = 4;
  private static final int TOUCH_AHEAD = 32;

  private final KeyOrder order;
  private final Codec codec;
  private final Arena arena;
  private final long[] addresses;
  private final ByteInput in = new ByteInput();
  private final StoredPair pair = new StoredPair();

  @SuppressWarnings("unused") // Written so that the compiler keeps the reads that fetch early.
  private int touched;

  DecodedSort(KeyOrder order, Codec codec, Arena arena, long[] addresses) {
    this.order = order;
    this.codec = codec;
    this.arena = arena;
    this.addresses = addresses;
  }

  /** Orders this range of the addresses. */
  void sort(int from, int to) {
    int ranges = Math.min(MOST_RANGES, (to - from) / RANGE_PAIRS);
    if (ranges < 4) {
      sortRange(from, to);
      return;
    }
    int start = from;
    for (int end : distribute(from, to, bounds(from, to, ranges))) {
      sortRange(start, end);
      start = end;
    }
  }

  /**
   * Sorts each run of ties, and says whether all {@code count} addresses are then in order. Runs
   * must ascend strictly, since equal keys in two of them might have lost their order of arrival.
   *
   * @param ties the places that belong to the run of the place before them
   */
  boolean tryFinish(int count, BitSet ties) {
    Object last = null;
    for (int from = 0, to; from < count; from = to) {
      to = ties.nextClearBit(from + 1);
      Object first = nextKey(from, count);
      Object greatest = first;
      for (int i = from + 1; i < to; i++) {
        Object key = nextKey(i, count);
        if (order.compare(greatest, key) > 0) {
          sort(from, to);
          first = key(from);
          greatest = key(to - 1);
          break;
        }
        greatest = key;
      }
      if (from > 0 && order.compare(last, first) >= 0) {
        return false;
      }
      last = greatest;
    }
    return true;
  }

  /** Sorts each run of ties, where the runs are known to be in order. */
  void sortTies(BitSet ties) {
    for (int second = ties.nextSetBit(0); second >= 0; ) {
      int end = ties.nextClearBit(second);
      sort(second - 1, end);
      second = ties.nextSetBit(end);
    }
  }

  private @Nullable Object nextKey(int place, int count) {
    if (place % TOUCH_AHEAD == 0) {
      touch(place, Math.min(count, place + TOUCH_AHEAD));
    }
    return key(place);
  }

  private void touch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += arena.touch(addresses[i]);
    }
    touched = sum;
  }

  private void sort(Entry[] entries) {
    Arrays.sort(entries, (first, second) -> order.compare(first.key(), second.key()));
  }

  private @Nullable Object[] bounds(int from, int to, int ranges) {
    Entry[] sample = new Entry[ranges * SAMPLES_PER_RANGE];
    for (int i = 0; i < sample.length; i++) {
      sample[i] = entry(from + (int) ((long) i * (to - from) / sample.length));
    }
    sort(sample);
    @Nullable Object[] bounds = new Object[ranges - 1];
    for (int i = 0; i < bounds.length; i++) {
      bounds[i] = sample[(i + 1) * SAMPLES_PER_RANGE].key();
    }
    return bounds;
  }

  /** Brings each range's pairs together, in their order, and returns where each range ends. */
  private int[] distribute(int from, int to, @Nullable Object[] bounds) {
    short[] rangeOf = new short[to - from];
    int[] next = new int[bounds.length + 1];
    for (int i = from; i < to; i++) {
      int range = Keys.range(key(i), bounds, order);
      rangeOf[i - from] = (short) range;
      next[range]++;
    }
    for (int range = 0, start = from; range < next.length; range++) {
      int count = next[range];
      next[range] = start;
      start += count;
    }
    long[] unsorted = Arrays.copyOfRange(addresses, from, to);
    for (int i = 0; i < unsorted.length; i++) {
      addresses[next[rangeOf[i]]++] = unsorted[i];
    }
    return next;
  }

  private void sortRange(int from, int to) {
    touch(from, to);
    Entry[] entries = new Entry[to - from];
    for (int i = from; i < to; i++) {
      entries[i - from] = entry(i);
    }
    sort(entries);
    for (int i = from; i < to; i++) {
      addresses[i] = entries[i - from].address();
    }
  }

  private Entry entry(int place) {
    return new Entry(key(place), addresses[place]);
  }

  private @Nullable Object key(int place) {
    arena.open(addresses[place], in);
    pair.readFrom(in);
    return pair.key(codec);
  }

  private record Entry(@Nullable Object key, long address) {}
}
