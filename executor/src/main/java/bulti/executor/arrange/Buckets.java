package bulti.executor.arrange;

import bulti.executor.table.EncodedKey;

/** Splits keys by rank. Each level takes the next bits, so a bucket can be split again. */
record Buckets(int level) {
  static final Buckets FIRST = new Buckets(0);

  private static final int BITS = 5;
  static final int COUNT = 1 << BITS;

  /** Keys still together after this many splits share a hashCode, and no split would part them. */
  private static final int DEEPEST = 6;

  boolean canSplit() {
    return level < DEEPEST;
  }

  int of(EncodedKey key) {
    return (key.rank() << (BITS * level)) >>> (Integer.SIZE - BITS);
  }

  Buckets next() {
    return new Buckets(level + 1);
  }
}
