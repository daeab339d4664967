package bulti.executor.sort;

import bulti.executor.memory.ArrayPool;

/**
 * A stable radix sort of unsigned 64-bit prefixes, each with a payload. It goes from the top bit
 * that differs, so bits that all prefixes share cost nothing.
 */
public final class PrefixSort {
  /** Orders entries whose prefixes are equal. */
  public interface Ties {
    void settle(int from, int to, int depth);
  }

  private static final int FEW = 24;
  private static final int MOST_BITS = 11;

  private final long[] prefixes;
  private final long[] payloads;
  private final long[] sparePrefixes;
  private final long[] sparePayloads;
  private final Ties ties;
  private final ArrayPool pool;

  public PrefixSort(long[] prefixes, long[] payloads, Ties ties, ArrayPool pool) {
    this.pool = pool;
    this.prefixes = prefixes;
    this.payloads = payloads;
    this.sparePrefixes = pool.longs(prefixes.length);
    this.sparePayloads = pool.longs(prefixes.length);
    this.ties = ties;
  }

  /** Sorts a range. {@code depth} is only handed on to the ties, which may sort again. */
  public void sort(int from, int to, int depth) {
    if (to - from <= FEW) {
      insert(from, to);
      settleTies(from, to, depth);
      return;
    }
    long differing = 0;
    for (int i = from + 1; i < to; i++) {
      differing |= prefixes[i] ^ prefixes[from];
    }
    if (differing == 0) {
      ties.settle(from, to, depth);
      return;
    }
    int bits = Math.min(MOST_BITS, Integer.SIZE - Integer.numberOfLeadingZeros(to - from));
    int shift = Math.max(0, Long.SIZE - Long.numberOfLeadingZeros(differing) - bits);
    int start = from;
    for (int end : distribute(from, to, shift, (1 << bits) - 1)) {
      if (end - start > 1) {
        sort(start, end, depth);
      }
      start = end;
    }
  }

  /** Gives the spare arrays back. No sort may follow. */
  public void recycle() {
    pool.recycle(sparePrefixes);
    pool.recycle(sparePayloads);
  }

  /** Orders the range by one digit, and returns where each digit's entries end. */
  private int[] distribute(int from, int to, int shift, int mask) {
    int[] next = new int[mask + 1];
    for (int i = from; i < to; i++) {
      next[(int) (prefixes[i] >>> shift) & mask]++;
    }
    for (int digit = 0, start = from; digit <= mask; digit++) {
      int count = next[digit];
      next[digit] = start;
      start += count;
    }
    for (int i = from; i < to; i++) {
      int place = next[(int) (prefixes[i] >>> shift) & mask]++;
      sparePrefixes[place] = prefixes[i];
      sparePayloads[place] = payloads[i];
    }
    System.arraycopy(sparePrefixes, from, prefixes, from, to - from);
    System.arraycopy(sparePayloads, from, payloads, from, to - from);
    return next;
  }

  private void insert(int from, int to) {
    for (int i = from + 1; i < to; i++) {
      long prefix = prefixes[i];
      long payload = payloads[i];
      int place = i;
      for (; place > from && Long.compareUnsigned(prefixes[place - 1], prefix) > 0; place--) {
        prefixes[place] = prefixes[place - 1];
        payloads[place] = payloads[place - 1];
      }
      prefixes[place] = prefix;
      payloads[place] = payload;
    }
  }

  private void settleTies(int from, int to, int depth) {
    for (int start = from; start < to; ) {
      int end = start + 1;
      while (end < to && prefixes[end] == prefixes[start]) {
        end++;
      }
      if (end - start > 1) {
        ties.settle(start, end, depth);
      }
      start = end;
    }
  }
}
