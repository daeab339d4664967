package bulti.executor.sort;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.key.Keys;
import bulti.executor.memory.Arena;
import bulti.executor.records.StoredPair;
import java.util.Arrays;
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
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += arena.touch(addresses[i]);
    }
    touched = sum;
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
