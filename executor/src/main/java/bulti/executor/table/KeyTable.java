package bulti.executor.table;

import bulti.executor.memory.ArrayPool;
import bulti.executor.memory.Reservation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Numbers keys in the order in which they first come.
 *
 * <p>Entries lie side by side in that order, so the frequent keys, which come early, share a few
 * cache lines and pages. An entry is the two longs of its {@link EncodedKey}. Keys that a {@link
 * DirectIndex} covers are found there, and all others in the {@link HashIndex}. Each growth builds
 * both anew. Of the keys that share one {@code hashCode}, all but the first two are in the {@link
 * Crowd} instead.
 */
final class KeyTable implements Crowd.Members {
  /** How many keys are probed at once. */
  static final int BATCH = 128;

  private static final int FIRST_CAPACITY = 8;

  /** A direct index up to this size stays in the caches, so it may be nearly empty. */
  private static final int CACHED_SLOTS = 1 << 20;

  /** A good hash is hardly ever shared by more keys than this. */
  private static final int MOST_PER_HASH = 2;

  /** What a search gives for a new key that belongs in the crowd. */
  private static final int CROWDED = Integer.MIN_VALUE;

  private final ArrayPool pool;
  private final long affordableSlots;
  private final OutOfLineKeys outOfLine;
  private final long[] waitingKeys = new long[2 * BATCH];
  private final int[] scratch = new int[BATCH];
  private final int[] claims = new int[BATCH];
  private int waiting;
  private long[] entries = new long[2 * FIRST_CAPACITY];
  private HashIndex hashed;
  private @Nullable DirectIndex direct;
  private @Nullable Crowd crowd;
  private int size;

  /** The memory of the entries and indexes. */
  private long arrayBytes;

  @SuppressWarnings("unused") // Written so that the compiler keeps the reads that fetch early.
  private long touched;

  KeyTable(Reservation memory) {
    this.pool = memory.arrays();
    this.affordableSlots = Long.highestOneBit(memory.floor() / 8 / Integer.BYTES);
    this.outOfLine = new OutOfLineKeys(pool);
    this.hashed = new HashIndex(FIRST_CAPACITY, pool);
  }

  /** Gives the arrays back. The table must not be used again. */
  void recycle() {
    recycleArrays();
    outOfLine.recycle();
    if (crowd != null) {
      crowd.recycle();
    }
  }

  int size() {
    return size;
  }

  /** How many keys it can number before it grows. */
  int capacity() {
    return entries.length >> 1;
  }

  boolean isDirect() {
    return direct != null;
  }

  /**
   * The memory held, with the next growth's entries and hash index if a batch could cause it.
   *
   * @param bytesPerEntry what the owner keeps in arrays of the table's capacity
   */
  long footprint(int bytesPerEntry) {
    long arrays = arrayBytes + (long) bytesPerEntry * capacity();
    long next = size + 2 * BATCH > capacity() ? (24L + bytesPerEntry) * nextCapacity() : 0;
    return arrays + next + outOfLine.footprint() + (crowd == null ? 0 : crowd.footprint());
  }

  /** The key's number, or the complement of the number that it was just given. */
  int claim(EncodedKey key) {
    if (size == capacity()) {
      grow();
    }
    return key.isInline() ? claimInline(key.low, key.high) : claimLong(key);
  }

  /** How many keys wait for {@link #claimAll}. */
  int waiting() {
    return waiting;
  }

  /** Copies the key into the batch, and says whether the batch is now full. */
  boolean offer(EncodedKey key) {
    int at = 2 * waiting++;
    waitingKeys[at + 1] = key.high;
    if (key.isInline()) {
      waitingKeys[at] = key.low;
      return waiting == BATCH;
    }
    waitingKeys[at] = outOfLine.hold(key);
    return waiting == BATCH || outOfLine.holdsMuch();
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
    if (direct != null) {
      direct.findAll(waitingKeys, count, claims);
    } else {
      hashed.guessAll(waitingKeys, count, size, scratch, claims);
      if (crowd != null) {
        guessInCrowd(crowd, count);
      }
      verifyAll(count);
      if (outOfLine.holdsAny()) {
        touchLongKeys(count);
      }
    }
    claimRest(count);
    outOfLine.letGo();
    return claims;
  }

  /** The key's number, or -1. */
  int find(EncodedKey key) {
    int number = direct == null ? -1 : direct.find(key.low, key.high);
    return number >= 0 ? number : Math.max(-1, probe(key, HashIndex.hash(key.low, key.high)));
  }

  @Override
  public boolean matches(int number, EncodedKey key, boolean byBytes) {
    long address = entries[2 * number];
    return entries[2 * number + 1] == key.high
        && (byBytes ? outOfLine.hasBytesOf(address, key) : outOfLine.matches(address, key));
  }

  /** Makes {@code key} the one with this number. */
  void load(int number, EncodedKey key) {
    key.low = entries[2 * number];
    key.high = entries[2 * number + 1];
    if (!key.isInline()) {
      outOfLine.load(key.low, key);
    }
  }

  /**
   * The keys' numbers in the order of their ranks, and of arrival within one. Buckets split keys by
   * the leading bits of the rank, so this order is the same whichever of them were needed.
   */
  int[] numbersByRank() {
    long[] ranked = new long[size];
    for (int number = 0; number < size; number++) {
      int rank = EncodedKey.rank(entries[2 * number], entries[2 * number + 1]);
      ranked[number] = Integer.toUnsignedLong(rank) << 31 | number;
    }
    Arrays.sort(ranked);
    return Arrays.stream(ranked).mapToInt(entry -> (int) entry & Integer.MAX_VALUE).toArray();
  }

  private void guessInCrowd(Crowd among, int count) {
    for (int i = 0; i < count; i++) {
      long high = waitingKeys[2 * i + 1];
      EncodedKey key = high < 0 ? outOfLine.held(waitingKeys[2 * i], high) : null;
      scratch[i] = key == null ? EncodedKey.NO_BYTES : key.hashOfBytes();
    }
    among.guessAll(scratch, count);
    for (int i = 0; i < count; i++) {
      claims[i] = scratch[i] < 0 ? claims[i] : scratch[i];
    }
  }

  /** Complements each guess whose entry is not plainly the key. */
  private void verifyAll(int count) {
    for (int i = 0; i < count; i++) {
      int at = 2 * claims[i];
      long high = waitingKeys[2 * i + 1];
      long difference = (entries[at] ^ waitingKeys[2 * i]) | (entries[at + 1] ^ high);
      claims[i] ^= (int) ((difference | -difference | high) >> 63);
    }
  }

  private void touchLongKeys(int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      int at = 2 * (claims[i] ^ claims[i] >> 31);
      sum += entries[at + 1] < 0 ? outOfLine.touch(entries[at]) : 0;
    }
    touched = sum;
  }

  /**
   * Claims one by one the keys that are not found yet, which are listed first to spare branches.
   */
  private void claimRest(int count) {
    int open = 0;
    for (int i = 0; i < count; i++) {
      scratch[open] = i;
      open += claims[i] >>> 31;
    }
    for (int each = 0; each < open; each++) {
      int i = scratch[each];
      long low = waitingKeys[2 * i];
      long high = waitingKeys[2 * i + 1];
      if (high >= 0) {
        claims[i] = claimInline(low, high);
      } else {
        EncodedKey key = outOfLine.held(low, high);
        int guess = ~claims[i];
        claims[i] = guess < size && matches(guess, key, true) ? guess : claimLong(key);
      }
    }
  }

  private int claimInline(long low, long high) {
    int own = direct == null ? DirectIndex.OUTSIDE : direct.slotOf(low, high);
    if (direct != null && own != DirectIndex.OUTSIDE) {
      int number = direct.putIfAbsent(own, size);
      return number >= 0 ? number : append(low, high);
    }
    int hash = HashIndex.hash(low, high);
    int slot = hashed.home(hash);
    for (; hashed.isTaken(slot); slot = hashed.after(slot)) {
      int number = hashed.numberIn(slot, hash, size);
      // One test for all three, as a test that has never failed is compiled as if it never will.
      int at = 2 * Math.max(number, 0);
      if (((entries[at] ^ low) | (entries[at + 1] ^ high) | number >> 31) == 0) {
        return number;
      }
    }
    hashed.put(slot, hash, size);
    return append(low, high);
  }

  private int claimLong(EncodedKey key) {
    int hash = HashIndex.hash(key.low, key.high);
    int number = probe(key, hash);
    if (number >= 0) {
      return number;
    } else if (number == CROWDED) {
      crowd().add(key, size);
    } else {
      hashed.put(~number, hash, size);
    }
    return append(outOfLine.add(key), key.high);
  }

  /** The key's number, {@link #CROWDED}, or the complement of the free slot where it belongs. */
  private int probe(EncodedKey key, int hash) {
    if (crowd != null && key.isHashed()) {
      int number = crowd.findByBytes(key);
      if (number >= 0) {
        return number;
      }
    }
    int rivals = 0;
    int slot = hashed.home(hash);
    for (; hashed.isTaken(slot); slot = hashed.after(slot)) {
      int number = hashed.numberIn(slot, hash, size);
      if (number >= 0 && entries[2 * number + 1] == key.high) {
        long low = entries[2 * number];
        if (key.isInline() ? low == key.low : outOfLine.matches(low, key)) {
          return number;
        }
        rivals++;
      }
    }
    if (rivals < MOST_PER_HASH || !key.isHashed()) {
      return ~slot;
    }
    int number = crowd().findByContent(key);
    return number >= 0 ? number : CROWDED;
  }

  private Crowd crowd() {
    if (crowd == null) {
      crowd = new Crowd(this, pool);
    }
    return crowd;
  }

  private int append(long low, long high) {
    entries[2 * size] = low;
    entries[2 * size + 1] = high;
    return ~size++;
  }

  private int nextCapacity() {
    int capacity = capacity();
    return capacity >= 1 << 9 && capacity < 1 << 19 ? 4 * capacity : 2 * capacity;
  }

  private void grow() {
    int capacity = nextCapacity();
    long[] longer = pool.longs(2 * capacity);
    // Entry 0 is what a guess falls back on, so it is copied even while it is empty.
    System.arraycopy(entries, 0, longer, 0, 2 * Math.max(size, 1));
    recycleArrays();
    entries = longer;
    hashed = new HashIndex(capacity, pool);
    long mostSlots = Math.max(8L * capacity, Math.min(64L * capacity, CACHED_SLOTS));
    direct = DirectIndex.spanning(entries, size, Math.min(mostSlots, affordableSlots), pool);
    arrayBytes = 8L * entries.length + hashed.bytes() + (direct == null ? 0 : direct.bytes());
    for (int number = 0, member = 0; number < size; number++) {
      long low = entries[2 * number];
      long high = entries[2 * number + 1];
      if (crowd != null && crowd.numberOf(member) == number) {
        member++;
      } else if (direct != null && direct.slotOf(low, high) != DirectIndex.OUTSIDE) {
        direct.putIfAbsent(direct.slotOf(low, high), number);
      } else {
        hashed.add(HashIndex.hash(low, high), number);
      }
    }
  }

  private void recycleArrays() {
    pool.recycle(entries);
    hashed.recycle(pool);
    if (direct != null) {
      direct.recycle(pool);
    }
  }
}
