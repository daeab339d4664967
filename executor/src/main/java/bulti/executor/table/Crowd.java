package bulti.executor.table;

import bulti.core.key.Keys;
import bulti.executor.memory.ArrayPool;
import java.util.Arrays;

/**
 * Indexes the keys that a weak {@code hashCode} cannot tell apart. A key whose bytes were seen
 * before is found by those, undecoded. Any other is compared with the keys of like content.
 */
final class Crowd {
  private static final int FIRST_CAPACITY = 64;

  // A member's fields.
  private static final int NUMBER = 0;
  private static final int BYTES_HASH = 1;
  private static final int CONTENT_HASH = 2;
  private static final int FIELDS = 3;

  /** The table's keys, by their numbers. */
  interface Members {
    /** Whether this is the key: by its bytes alone, or else also by {@code equals}. */
    boolean matches(int number, EncodedKey key, boolean byBytes);
  }

  private final Members table;
  private final ArrayPool pool;
  private int[] members = new int[FIELDS * FIRST_CAPACITY];
  private HashIndex byBytes;
  private HashIndex byContent;
  private int size;

  /** Of the key that {@link #findByContent} last looked for. */
  private int contentHash;

  Crowd(Members table, ArrayPool pool) {
    this.table = table;
    this.pool = pool;
    byBytes = new HashIndex(FIRST_CAPACITY, pool);
    byContent = new HashIndex(FIRST_CAPACITY, pool);
  }

  /**
   * Turns hashes of keys' bytes into the numbers that the keys are likely to have, or -1. The loops
   * are short, so that their cache misses overlap.
   */
  void guessAll(int[] hashes, int count) {
    for (int i = 0; i < count; i++) {
      hashes[i] = byBytes.firstCandidate(hashes[i], size);
    }
    for (int i = 0; i < count; i++) {
      hashes[i] = members[FIELDS * Math.max(hashes[i], 0) + NUMBER] | hashes[i] >> 31;
    }
  }

  /** The number of the key with the same bytes, or -1. */
  int findByBytes(EncodedKey key) {
    return find(byBytes, key.hashOfBytes(), key);
  }

  /** The number of the equal key, or -1. */
  int findByContent(EncodedKey key) {
    long hash = EncodedKey.hash(Keys.contentHash(key.object()), key.high, 0);
    contentHash = (int) (hash >>> Integer.SIZE);
    return find(byContent, contentHash, key);
  }

  /** Takes in the key that {@link #findByContent} has just missed. */
  void add(EncodedKey key, int number) {
    if (FIELDS * size == members.length) {
      grow();
    }
    members[FIELDS * size + NUMBER] = number;
    members[FIELDS * size + BYTES_HASH] = key.hashOfBytes();
    members[FIELDS * size + CONTENT_HASH] = contentHash;
    index(size++);
  }

  /** The members' numbers ascend, so a walk over all numbers can ask for them in turn. */
  int numberOf(int member) {
    return member < size ? members[FIELDS * member + NUMBER] : -1;
  }

  /** With the room that its next growth takes. */
  long footprint() {
    return 2 * ((long) Integer.BYTES * members.length + byBytes.bytes() + byContent.bytes());
  }

  void recycle() {
    byBytes.recycle(pool);
    byContent.recycle(pool);
  }

  private int find(HashIndex index, int hash, EncodedKey key) {
    for (int slot = index.home(hash); index.isTaken(slot); slot = index.after(slot)) {
      int member = index.numberIn(slot, hash, size);
      if (member >= 0 && table.matches(numberOf(member), key, index == byBytes)) {
        return numberOf(member);
      }
    }
    return -1;
  }

  private void index(int member) {
    // A key that could not be encoded has no bytes to be found by, and would only form a chain.
    if (members[FIELDS * member + BYTES_HASH] != EncodedKey.NO_BYTES) {
      byBytes.add(members[FIELDS * member + BYTES_HASH], member);
    }
    byContent.add(members[FIELDS * member + CONTENT_HASH], member);
  }

  private void grow() {
    recycle();
    members = Arrays.copyOf(members, 2 * members.length);
    byBytes = new HashIndex(2 * size, pool);
    byContent = new HashIndex(2 * size, pool);
    for (int member = 0; member < size; member++) {
      index(member);
    }
  }
}
