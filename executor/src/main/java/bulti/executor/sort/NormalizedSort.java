package bulti.executor.sort;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.key.KeyNormalizer;
import bulti.executor.memory.ArrayPool;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A stable radix sort of keys that a comparator orders, by the first words of their {@linkplain
 * KeyNormalizer normalized} bytes. Keys that agree in all those words are reported as ties.
 */
final class NormalizedSort implements PrefixSort.Ties {
  private final KeyNormalizer normalizer;
  private final ArrayPool pool;
  private final ByteOutput out = new ByteOutput(64);

  /** By depth, then by arrival. The first array is the one that is sorted. */
  private final long[][] words;

  private final long[] arrivals;
  private final PrefixSort sort;
  private final BitSet ties = new BitSet();
  private int count;
  private int longest;

  /** A sort by {@code width} words of as many keys as there is room for in {@code prefixes}. */
  NormalizedSort(KeyNormalizer normalizer, int width, long[] prefixes, ArrayPool pool) {
    this.normalizer = normalizer;
    this.pool = pool;
    this.words = new long[width][];
    words[0] = prefixes;
    for (int depth = 1; depth < width; depth++) {
      words[depth] = pool.longs(prefixes.length);
    }
    this.arrivals = pool.longs(prefixes.length);
    this.sort = new PrefixSort(prefixes, arrivals, this, pool);
  }

  /** The words that the longest of these keys needs, or 0 if one cannot be normalized. */
  static int width(KeyNormalizer normalizer, List<?> keys) {
    ByteOutput out = new ByteOutput(64);
    int longest = 1;
    for (Object key : keys) {
      if (!tryWrite(normalizer, key, out)) {
        return 0;
      }
      longest = Math.max(longest, out.size());
    }
    return (longest + Long.BYTES - 1) / Long.BYTES;
  }

  /** False for a key that only the comparator can place, or refuse. */
  boolean tryAdd(@Nullable Object key) {
    if (!tryWrite(normalizer, key, out)) {
      return false;
    }
    longest = Math.max(longest, out.size());
    while (out.size() < Long.BYTES * words.length) {
      out.writeLong(0);
    }
    for (int depth = 0; depth < words.length; depth++) {
      words[depth][count] = Long.reverseBytes(Raw.getLong(out.array(), Long.BYTES * depth));
    }
    arrivals[count] = count;
    count++;
    return true;
  }

  /** Given an address for each key in the order of arrival, writes them in the order of keys. */
  void sort(long[] addresses, long[] sorted) {
    sort.sort(0, count, 0);
    for (int i = 0; i < count; i++) {
      sorted[i] = addresses[(int) arrivals[i]];
    }
  }

  /** The places whose key has the same words as the one before it. */
  BitSet ties() {
    return ties;
  }

  /** Whether ties may differ in bytes that were left out. */
  boolean isTruncated() {
    return longest > Long.BYTES * words.length;
  }

  void recycle() {
    sort.recycle();
    pool.recycle(arrivals);
    for (int depth = 1; depth < words.length; depth++) {
      pool.recycle(words[depth]);
    }
  }

  @Override
  public void settle(int from, int to, int depth) {
    if (depth + 1 == words.length) {
      ties.set(from + 1, to);
      return;
    }
    long[] prefixes = words[0];
    long[] next = words[depth + 1];
    for (int i = from; i < to; i++) {
      prefixes[i] = next[(int) arrivals[i]];
    }
    sort.sort(from, to, depth + 1);
  }

  private static boolean tryWrite(KeyNormalizer normalizer, @Nullable Object key, ByteOutput out) {
    out.clear();
    try {
      normalizer.write(key, out);
      return true;
    } catch (RuntimeException comparatorMayNotMind) {
      return false;
    }
  }
}
