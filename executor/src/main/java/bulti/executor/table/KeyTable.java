package bulti.executor.table;

import bulti.core.bytes.ByteInput;
import bulti.core.key.Keys;
import bulti.executor.memory.Arena;
import bulti.executor.memory.ArrayPool;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Maps keys to one long each, by linear probing. A slot is three longs: the two of its {@link
 * EncodedKey}, then the value. For a key that is not inline, the first is its address in an arena.
 */
final class KeyTable {
  /** How many inline keys are probed at once. */
  static final int BATCH = 128;

  private static final int STRIDE = 3;
  private static final int FIRST_BITS = 4;
  private static final int LONGEST_PROBE = STRIDE << 9;
  private static final int DECODED_KEY_BYTES = 128;

  private final ArrayPool pool;
  private final Arena longKeys;
  private final ByteInput stored = new ByteInput();

  /** Stored keys that had to be compared by {@code equals}, by address. */
  private final Map<Long, @Nullable Object> decoded = new HashMap<>();

  private final int[] homes = new int[BATCH];
  private long[] slots = new long[STRIDE << FIRST_BITS];
  private int bits = FIRST_BITS;
  private long salt;
  private int size;
  private long decodedBytes;
  private boolean clustered;
  private int bitsAtLastSalt;

  @SuppressWarnings(
      "unused") // Written so that the compiler keeps the reads that fetch slots early.
  private long touched;

  /** Tables that feed each other should have different seeds: see {@link #fill}. */
  KeyTable(long seed, ArrayPool pool) {
    this.pool = pool;
    this.longKeys = new Arena(pool);
    this.salt = EncodedKey.hash(seed, 1, 0);
  }

  /** Gives the arrays back. The table must not be used again. */
  void recycle() {
    pool.recycle(slots);
    longKeys.recycle();
  }

  int size() {
    return size;
  }

  /** The memory held, with that of the next growth if a batch could cause it. */
  long footprint() {
    long array = (long) Long.BYTES * slots.length;
    long next = size + 2 * BATCH > most() ? array << growth() : 0;
    return array + next + longKeys.footprint() + decodedBytes;
  }

  /** The key's slot, or the complement of the slot that it was just given. */
  int claim(EncodedKey key) {
    makeRoom(1);
    return key.isInline()
        ? claimInline(key.low, key.high, home(key.low, key.high))
        : claimLong(key);
  }

  /**
   * Claims a slot for each of {@code count} inline keys, given as two longs each. All their home
   * slots are read first, in a loop without branches, so that the cache misses overlap.
   */
  void claimAll(long[] keys, int count, int[] claimed) {
    makeRoom(count);
    long[] table = slots;
    long sum = 0;
    for (int i = 0; i < count; i++) {
      int home = home(keys[2 * i], keys[2 * i + 1]);
      homes[i] = home;
      sum += table[home] + table[home + 2];
    }
    touched = sum;
    for (int i = 0; i < count; i++) {
      claimed[i] = claimInline(keys[2 * i], keys[2 * i + 1], homes[i]);
    }
  }

  /** The key's slot, or -1. */
  int find(EncodedKey key) {
    int slot = home(key.isInline() ? key.low : 0, key.high);
    for (; slots[slot + 1] != 0; slot = after(slot)) {
      if (slots[slot + 1] == key.high
          && (key.isInline() ? slots[slot] == key.low : matches(slots[slot], key))) {
        return slot;
      }
    }
    return -1;
  }

  long value(int slot) {
    return slots[slot + 2];
  }

  void setValue(int slot, long value) {
    slots[slot + 2] = value;
  }

  /** The first slot in use after {@code slot}, or -1. Begin with -1. */
  int next(int slot) {
    for (int next = slot < 0 ? 0 : slot + STRIDE; next < slots.length; next += STRIDE) {
      if (slots[next + 1] != 0) {
        return next;
      }
    }
    return -1;
  }

  long low(int slot) {
    return slots[slot];
  }

  long high(int slot) {
    return slots[slot + 1];
  }

  /** Makes {@code key} the one that a slot stored as these two longs. */
  void load(long low, long high, EncodedKey key) {
    key.low = low;
    key.high = high;
    if (!key.isInline()) {
      longKeys.open(low, stored);
      key.object = null;
      key.bytes = stored.array();
      key.at = stored.position();
      key.length = stored.remaining();
    }
  }

  private int claimInline(long low, long high, int home) {
    long[] table = slots;
    for (int slot = home; ; slot = after(slot)) {
      long found = table[slot + 1];
      if (found == high && table[slot] == low) {
        return slot;
      }
      if (found == 0) {
        return fill(slot, home, low, high);
      }
    }
  }

  private int claimLong(EncodedKey key) {
    int home = home(0, key.high);
    for (int slot = home; ; slot = after(slot)) {
      long found = slots[slot + 1];
      if (found == key.high && matches(slots[slot], key)) {
        return slot;
      }
      if (found == 0) {
        return fill(slot, home, longKeys.add(key.bytes, key.at, key.length), key.high);
      }
    }
  }

  /**
   * Keys that arrive in the slot order of a table with the same salt pile up in one place. A long
   * probe shows that, and the table then takes another salt.
   */
  private int fill(int slot, int home, long low, long high) {
    clustered |= (slot >= home ? slot - home : slot - home + slots.length) > LONGEST_PROBE;
    slots[slot] = low;
    slots[slot + 1] = high;
    size++;
    return ~slot;
  }

  /** Equal keys nearly always have equal bytes, so {@code equals} runs only when hashes collide. */
  private boolean matches(long address, EncodedKey key) {
    longKeys.open(address, stored);
    int at = stored.position();
    int length = stored.remaining();
    if (Arrays.equals(stored.array(), at, at + length, key.bytes, key.at, key.at + key.length)) {
      return true;
    }
    if (!key.isHashed()) {
      return false;
    }
    Object candidate = decoded.get(address);
    if (candidate == null) {
      candidate = key.decode(stored.array(), at, length);
      decoded.put(address, candidate);
      decodedBytes += DECODED_KEY_BYTES + 2L * length;
    }
    return Keys.equal(key.object(), candidate);
  }

  private int home(long low, long high) {
    return STRIDE * (int) (EncodedKey.hash(low, high, salt) >>> (Long.SIZE - bits));
  }

  private int after(int slot) {
    return slot + STRIDE == slots.length ? 0 : slot + STRIDE;
  }

  private int most() {
    return 5 << (bits - 3);
  }

  private int growth() {
    return bits >= 10 && bits < 18 ? 2 : 1;
  }

  private void makeRoom(int count) {
    // Users' keys that share a hashCode cluster under any salt, so one change per size is enough.
    if (clustered && bitsAtLastSalt < bits) {
      bitsAtLastSalt = bits;
      salt = EncodedKey.hash(salt, bits, 0);
      rehash();
    }
    while (size + count > most()) {
      bits += growth();
      rehash();
    }
  }

  /** The top bits of the hash choose the slot, so under the same salt this writes in sequence. */
  private void rehash() {
    clustered = false;
    long[] old = slots;
    long[] table = pool.zeros(STRIDE << bits);
    slots = table;
    for (int from = 0; from < old.length; from += STRIDE) {
      long high = old[from + 1];
      if (high != 0) {
        int slot = home(high < 0 ? 0 : old[from], high);
        while (table[slot + 1] != 0) {
          slot = after(slot);
        }
        table[slot] = old[from];
        table[slot + 1] = high;
        table[slot + 2] = old[from + 2];
      }
    }
    pool.recycle(old);
  }
}
