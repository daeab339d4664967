package bulti.executor.table;

import bulti.core.function.Binary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.executor.memory.Reservation;
import bulti.executor.memory.SampledSize;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Folds each key's values into one. While all results are integers, or all longs, or all doubles,
 * they sit unboxed in the key's slot; at the first other one the table turns to objects.
 */
public final class CombineTable {
  private enum Holding {
    INTEGERS,
    LONGS,
    DOUBLES,
    OBJECTS
  }

  private final @Nullable Unary<@Nullable Object, @Nullable Object> create;
  private final Binary<@Nullable Object, @Nullable Object, @Nullable Object> add;
  private final KeyTable keys;
  private final Reservation memory;
  private final SampledSize objectSize = new SampledSize();
  private final long[] waitingKeys = new long[2 * KeyTable.BATCH];
  private final @Nullable Object[] waitingValues = new Object[KeyTable.BATCH];
  private final int[] claimed = new int[KeyTable.BATCH];
  private int waiting;
  private @Nullable Holding holding;
  private @Nullable Object[] objects = {};
  private int objectCount;

  /** A table that asks {@code memory} for what it holds. A null {@code create} is the identity. */
  @SuppressWarnings("unchecked")
  public CombineTable(
      @Nullable Unary<?, ?> create, Binary<?, ?, ?> add, long seed, Reservation memory) {
    this.create = (Unary<@Nullable Object, @Nullable Object>) create;
    this.add = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    this.keys = new KeyTable(seed, memory.arrays());
    this.memory = memory;
  }

  /** Takes the value in, and says whether the table still fits in its memory. */
  public boolean add(EncodedKey key, @Nullable Object value) {
    // Only a number may wait: the user could change any other object, and it could be large.
    // So could what a batch creates, between two looks at the memory, unless that is numbers too.
    if (key.isInline()
        && (create == null || (holding != null && holding != Holding.OBJECTS))
        && (value instanceof Integer || value instanceof Long || value instanceof Double)) {
      waitingKeys[2 * waiting] = key.low;
      waitingKeys[2 * waiting + 1] = key.high;
      waitingValues[waiting++] = value;
      if (waiting < KeyTable.BATCH) {
        return true;
      }
      settle();
    } else {
      if (waiting > 0) {
        settle();
      }
      combine(keys.claim(key), value);
    }
    return memory.covers(keys.footprint() + 8L * objects.length + objectSize.of(objectCount));
  }

  /** The number of keys, less those of the last few values. */
  public int size() {
    return keys.size();
  }

  /** Steps through the keys with their results, setting {@code key} to each. No add may follow. */
  public Entries entries(EncodedKey key) {
    settle();
    return new Entries(key);
  }

  /** Gives the table's memory back. It must not be used again. */
  public void recycle() {
    memory.release();
    keys.recycle();
  }

  private void settle() {
    int count = waiting;
    waiting = 0;
    keys.claimAll(waitingKeys, count, claimed);
    for (int i = 0; i < count; i++) {
      combine(claimed[i], waitingValues[i]);
    }
  }

  @SuppressWarnings("NullAway") // It cannot see that the type argument allows null.
  private void combine(int claim, @Nullable Object value) {
    try {
      if (claim >= 0) {
        store(claim, add.call(load(claim), value));
      } else {
        storeFirst(~claim, create == null ? value : create.call(value));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private @Nullable Object load(int slot) {
    long word = keys.value(slot);
    if (holding == Holding.INTEGERS) {
      return (int) word;
    } else if (holding == Holding.LONGS) {
      return word;
    } else if (holding == Holding.DOUBLES) {
      return Double.longBitsToDouble(word);
    }
    return objects[(int) word - 1];
  }

  private void storeFirst(int slot, @Nullable Object result) {
    if (holding == null) {
      holding =
          result instanceof Integer
              ? Holding.INTEGERS
              : result instanceof Long
                  ? Holding.LONGS
                  : result instanceof Double ? Holding.DOUBLES : Holding.OBJECTS;
    }
    store(slot, result);
  }

  private void store(int slot, @Nullable Object result) {
    if (holding == Holding.INTEGERS && result instanceof Integer number) {
      keys.setValue(slot, number);
    } else if (holding == Holding.LONGS && result instanceof Long number) {
      keys.setValue(slot, number);
    } else if (holding == Holding.DOUBLES && result instanceof Double number) {
      keys.setValue(slot, Double.doubleToRawLongBits(number));
    } else {
      storeObject(slot, result);
    }
  }

  /** A slot holds its object's index plus one, so that a new slot's zero means none yet. */
  private void storeObject(int slot, @Nullable Object result) {
    if (holding != Holding.OBJECTS) {
      for (int each = keys.next(-1); each >= 0; each = keys.next(each)) {
        keys.setValue(each, append(load(each)));
      }
      holding = Holding.OBJECTS;
    }
    int number = (int) keys.value(slot);
    if (number == 0) {
      number = append(result);
      keys.setValue(slot, number);
    } else if (objects[number - 1] != result) {
      objects[number - 1] = result;
    }
    objectSize.changed(objects, objectCount, number - 1);
  }

  private int append(@Nullable Object result) {
    if (objectCount == objects.length) {
      objects = Arrays.copyOf(objects, Math.max(16, 2 * objectCount));
    }
    objects[objectCount] = result;
    return ++objectCount;
  }

  /** A pass over the table, in the order of its slots. */
  public final class Entries {
    private final EncodedKey key;
    private int slot = -1;

    private Entries(EncodedKey key) {
      this.key = key;
    }

    public boolean next() {
      slot = keys.next(slot);
      if (slot >= 0) {
        keys.load(keys.low(slot), keys.high(slot), key);
      }
      return slot >= 0;
    }

    public @Nullable Object value() {
      return load(slot);
    }
  }
}
