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
 * they sit unboxed in the key's entry; at the first other one the table turns to objects.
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
  private final @Nullable Object[] waitingValues = new Object[KeyTable.BATCH];
  private @Nullable Holding holding;
  private @Nullable Object[] objects = {};
  private int objectCount;

  /** A table that asks {@code memory} for what it holds. A null {@code create} is the identity. */
  @SuppressWarnings("unchecked")
  public CombineTable(@Nullable Unary<?, ?> create, Binary<?, ?, ?> add, Reservation memory) {
    this.create = (Unary<@Nullable Object, @Nullable Object>) create;
    this.add = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    this.keys = new KeyTable(true, memory.arrays());
    this.memory = memory;
  }

  /** Takes the value in, and says whether the table still fits in its memory. */
  public boolean add(EncodedKey key, @Nullable Object value) {
    // Only a number may wait: the user could change any other object, and it could be large.
    // So could what a batch creates, between two looks at the memory, unless that is numbers too.
    if ((create == null || (holding != null && holding != Holding.OBJECTS))
        && (value instanceof Integer
            || value instanceof Long
            || value instanceof Double
            || value == null)) {
      waitingValues[keys.waiting()] = value;
      if (!keys.offer(key)) {
        return true;
      }
      settle();
    } else {
      if (keys.waiting() > 0) {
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
    int count = keys.waiting();
    int[] claimed = keys.claimAll();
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

  private @Nullable Object load(int entry) {
    long word = keys.value(entry);
    if (holding == Holding.INTEGERS) {
      return (int) word;
    } else if (holding == Holding.LONGS) {
      return word;
    } else if (holding == Holding.DOUBLES) {
      return Double.longBitsToDouble(word);
    }
    return objects[(int) word - 1];
  }

  private void storeFirst(int entry, @Nullable Object result) {
    if (holding == null) {
      holding =
          result instanceof Integer
              ? Holding.INTEGERS
              : result instanceof Long
                  ? Holding.LONGS
                  : result instanceof Double ? Holding.DOUBLES : Holding.OBJECTS;
    }
    store(entry, result);
  }

  private void store(int entry, @Nullable Object result) {
    if (holding == Holding.INTEGERS && result instanceof Integer number) {
      keys.setValue(entry, number);
    } else if (holding == Holding.LONGS && result instanceof Long number) {
      keys.setValue(entry, number);
    } else if (holding == Holding.DOUBLES && result instanceof Double number) {
      keys.setValue(entry, Double.doubleToRawLongBits(number));
    } else {
      storeObject(entry, result);
    }
  }

  /** An entry holds its object's index plus one, so that a new entry's zero means none yet. */
  private void storeObject(int entry, @Nullable Object result) {
    if (holding != Holding.OBJECTS) {
      for (int each = 0; each < keys.size(); each++) {
        keys.setValue(each, append(load(each)));
      }
      holding = Holding.OBJECTS;
    }
    int number = (int) keys.value(entry);
    if (number == 0) {
      number = append(result);
      keys.setValue(entry, number);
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

  /** A pass over the table, in the order in which the keys came. */
  public final class Entries {
    private final EncodedKey key;
    private int entry = -1;

    private Entries(EncodedKey key) {
      this.key = key;
    }

    public boolean next() {
      if (entry + 1 == keys.size()) {
        return false;
      }
      keys.load(++entry, key);
      return true;
    }

    public @Nullable Object value() {
      return load(entry);
    }
  }
}
