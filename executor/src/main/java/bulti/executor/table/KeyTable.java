package bulti.executor.table;

import bulti.executor.memory.ArrayPool;

/**
 * Numbers keys in the order in which they first come.
 *
 * <p>Entries lie side by side in that order, so the frequent keys, which come early, share a few
 * cache lines and pages. An entry is the two longs of its {@link EncodedKey}, and one more if the
 * table has values. Only the index is spread by hash. It is probed linearly, and a slot of it is
 * four bytes: the hash's bits that did not choose the slot, above the entry's number plus one.
 */
final class KeyTable {
  /** How many keys are probed at once. */
  static final int BATCH = 128;

  private static final int FIRST_BITS = 4;

  private final ArrayPool pool;
  private final int stride;
  private final LongKeys longKeys;
  private final long[] waitingKeys = new long[2 * BATCH];
  private final int[] hashes = new int[BATCH];
  private final int[] claims = new int[BATCH];
  private int waiting;
  private int bits = FIRST_BITS;
  private int[] index = new int[1 << FIRST_BITS];
  private long[] entries;
  private int size;

  @SuppressWarnings("unused") // Written so that the compiler keeps the reads that fetch early.
  private long touched;

  KeyTable(boolean hasValues, ArrayPool pool) {
    this.pool = pool;
    this.stride = hasValues ? 3 : 2;
    this.longKeys = new LongKeys(pool);
    this.entries = new long[stride * capacity()];
  }

  /** Gives the arrays back. The table must not be used again. */
  void recycle() {
    pool.recycle(index);
    pool.recycle(entries);
    longKeys.recycle();
  }

  int size() {
    return size;
  }

  /** The memory held, with that of the next growth if a batch could cause it. */
  long footprint() {
    long arrays = (long) Integer.BYTES * index.length + (long) Long.BYTES * entries.length;
    long next = size + 2 * BATCH > capacity() ? arrays << growth() : 0;
    return arrays + next + longKeys.footprint();
  }

  /** The key's number, or the complement of the number that it was just given. */
  int claim(EncodedKey key) {
    if (size == capacity()) {
      grow();
    }
    int hash = hash(key.low, key.high);
    return key.isInline() ? claimInline(key.low, key.high, hash) : claimLong(key, hash);
  }

  /** How many keys wait for {@link #claimAll}. */
  int waiting() {
    return waiting;
  }

  /** Copies the key into the batch, and says whether the batch is now full. */
  boolean offer(EncodedKey key) {
    hashes[waiting] = hash(key.low, key.high);
    int at = 2 * waiting++;
    waitingKeys[at + 1] = key.high;
    if (key.isInline()) {
      waitingKeys[at] = key.low;
      return waiting == BATCH;
    }
    waitingKeys[at] = longKeys.hold(key);
    return waiting == BATCH || longKeys.holdsMuch();
  }

  /**
   * Empties the batch, and returns what {@link #claim} would have for each key of it. Each level of
   * memory is read for all keys in a short loop without branches, so that the misses overlap.
   */
  int[] claimAll() {
    int count = waiting;
    waiting = 0;
    while (size + count > capacity()) {
      grow();
    }
    readSlots(count);
    guessAll(count);
    if (longKeys.holdsAny()) {
      touchLongKeys(count);
    }
    verifyAll(count);
    longKeys.letGo();
    return claims;
  }

  /** The key's number, or -1. */
  int find(EncodedKey key) {
    int hash = hash(key.low, key.high);
    for (int slot = home(hash); index[slot] != 0; slot = after(slot)) {
      int number = numberIn(slot, hash);
      if (number >= 0 && isKeyOf(number, key)) {
        return number;
      }
    }
    return -1;
  }

  /** A new key's value is zero. */
  long value(int number) {
    return entries[3 * number + 2];
  }

  void setValue(int number, long value) {
    entries[3 * number + 2] = value;
  }

  /** Makes {@code key} the one with this number. */
  void load(int number, EncodedKey key) {
    key.low = entries[stride * number];
    key.high = entries[stride * number + 1];
    if (!key.isInline()) {
      longKeys.load(key.low, key);
    }
  }

  private void readSlots(int count) {
    for (int i = 0; i < count; i++) {
      claims[i] = index[home(hashes[i])];
    }
  }

  /**
   * Takes the entry in each key's first slot, or entry 0 where that slot is plainly not its own.
   */
  private void guessAll(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      long number = Integer.toUnsignedLong((claims[i] ^ hashes[i] << bits) - 1);
      int guess = (int) (number & (number - size) >> 63);
      claims[i] = guess;
      sum += entries[stride * guess + 1];
    }
    touched = sum;
  }

  private void touchLongKeys(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      int at = stride * claims[i];
      sum += entries[at + 1] < 0 ? longKeys.touch(entries[at]) : 0;
    }
    touched = sum;
  }

  private void verifyAll(int count) {
    for (int i = 0; i < count; i++) {
      long low = waitingKeys[2 * i];
      long high = waitingKeys[2 * i + 1];
      int at = stride * claims[i];
      if (high < 0) {
        claims[i] = claimLong(longKeys.held(low, high), hashes[i]);
      } else if (((entries[at] ^ low) | (entries[at + 1] ^ high)) != 0) {
        claims[i] = claimInline(low, high, hashes[i]);
      }
    }
  }

  private int claimInline(long low, long high, int hash) {
    int slot = home(hash);
    for (; index[slot] != 0; slot = after(slot)) {
      int number = numberIn(slot, hash);
      // One test for all three, as a test that has never failed is compiled as if it never will.
      int at = stride * Math.max(number, 0);
      if (((entries[at] ^ low) | (entries[at + 1] ^ high) | number >> 31) == 0) {
        return number;
      }
    }
    return append(slot, hash, low, high);
  }

  private int claimLong(EncodedKey key, int hash) {
    int slot = home(hash);
    for (; index[slot] != 0; slot = after(slot)) {
      int number = numberIn(slot, hash);
      if (number >= 0 && isKeyOf(number, key)) {
        return number;
      }
    }
    return append(slot, hash, longKeys.add(key), key.high);
  }

  private boolean isKeyOf(int number, EncodedKey key) {
    long low = entries[stride * number];
    return entries[stride * number + 1] == key.high
        && (key.isInline() ? low == key.low : longKeys.matches(low, key));
  }

  /** The number in a slot that is in use, or -1 if its key has another hash. */
  private int numberIn(int slot, int hash) {
    long number = Integer.toUnsignedLong(index[slot] ^ hash << bits) - 1;
    return (int) (number | ~((number - size) >> 63));
  }

  private int append(int slot, int hash, long low, long high) {
    int number = size++;
    index[slot] = hash << bits | size;
    entries[stride * number + stride - 1] = 0;
    entries[stride * number] = low;
    entries[stride * number + 1] = high;
    return ~number;
  }

  /** The first long counts only in an inline key. */
  private static int hash(long low, long high) {
    return (int) (EncodedKey.hash(low & ~(high >> 63), high, 0) >>> Integer.SIZE);
  }

  private int home(int hash) {
    return hash >>> (Integer.SIZE - bits);
  }

  private int after(int slot) {
    return (slot + 1) & (index.length - 1);
  }

  private int capacity() {
    return 1 << (bits - 1);
  }

  private int growth() {
    return bits >= 10 && bits < 20 ? 2 : 1;
  }

  private void grow() {
    bits += growth();
    long[] longer = pool.longs(stride * capacity());
    // Entry 0 is what a guess falls back on, so it is copied even while it is empty.
    System.arraycopy(entries, 0, longer, 0, stride * Math.max(size, 1));
    pool.recycle(entries);
    entries = longer;
    pool.recycle(index);
    index = pool.zeros(1 << bits);
    for (int number = 0; number < size; number++) {
      int hash = hash(entries[stride * number], entries[stride * number + 1]);
      int slot = home(hash);
      while (index[slot] != 0) {
        slot = after(slot);
      }
      index[slot] = hash << bits | (number + 1);
    }
  }
}
