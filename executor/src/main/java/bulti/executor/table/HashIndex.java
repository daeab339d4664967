package bulti.executor.table;

import bulti.executor.memory.ArrayPool;

/**
 * Finds candidates for a key's number by its hash. It is probed linearly and at most half full. A
 * slot is four bytes: the hash's bits that did not choose the slot, above the number plus one.
 */
final class HashIndex {
  private final int bits;
  private final int[] slots;

  /** An empty index for numbers below {@code capacity}, a power of two. */
  HashIndex(int capacity, ArrayPool pool) {
    this.bits = Integer.numberOfTrailingZeros(capacity) + 1;
    this.slots = pool.zeros(1 << bits);
  }

  /** Hashes the two longs of an {@link EncodedKey}. The first counts only in an inline key. */
  static int hash(long low, long high) {
    return (int) (EncodedKey.hash(low & ~(high >> 63), high, 0) >>> Integer.SIZE);
  }

  /**
   * For each key, takes the number in its first slot, or 0 where that slot is plainly not its own.
   *
   * @param size how many numbers have been given
   * @param hashes room for the keys' hashes
   */
  void guessAll(long[] keys, int count, int size, int[] hashes, int[] guesses) {
    for (int i = 0; i < count; i++) {
      hashes[i] = hash(keys[2 * i], keys[2 * i + 1]);
    }
    for (int i = 0; i < count; i++) {
      guesses[i] = slots[home(hashes[i])];
    }
    for (int i = 0; i < count; i++) {
      long number = Integer.toUnsignedLong((guesses[i] ^ hashes[i] << bits) - 1);
      guesses[i] = (int) (number & (number - size) >> 63);
    }
  }

  int home(int hash) {
    return hash >>> (Integer.SIZE - bits);
  }

  int after(int slot) {
    return (slot + 1) & (slots.length - 1);
  }

  boolean isTaken(int slot) {
    return slots[slot] != 0;
  }

  /** The number in a slot that is taken, or -1 if its key has another hash. */
  int numberIn(int slot, int hash, int size) {
    long number = Integer.toUnsignedLong(slots[slot] ^ hash << bits) - 1;
    return (int) (number | ~((number - size) >> 63));
  }

  /** The number in the hash's first slot or the next, or -1 if neither has that hash. */
  int firstCandidate(int hash, int size) {
    int slot = home(hash);
    return Math.max(numberIn(slot, hash, size), numberIn(after(slot), hash, size));
  }

  void put(int slot, int hash, int number) {
    slots[slot] = hash << bits | (number + 1);
  }

  /** Adds a key that is known to be absent. */
  void add(int hash, int number) {
    int slot = home(hash);
    while (isTaken(slot)) {
      slot = after(slot);
    }
    put(slot, hash, number);
  }

  long bytes() {
    return (long) Integer.BYTES * slots.length;
  }

  void recycle(ArrayPool pool) {
    pool.recycle(slots);
  }
}
