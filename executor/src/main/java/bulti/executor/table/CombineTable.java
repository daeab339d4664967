package bulti.executor.table;

import bulti.core.function.Binary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.executor.memory.Reservation;
import bulti.executor.memory.SampledSize;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Folds each key's values into one. While all results are integers, or all longs, all doubles or
 * all null, they sit unboxed in an array; at the first other one the table turns to objects.
 */
public final class CombineTable {
  private final @Nullable Unary<@Nullable Object, @Nullable Object> create;

  /** A {@link Binary}. See {@link #fold} for why it is not declared as one. */
  private final Object add;

  private final KeyTable keys;
  private final Reservation memory;
  private final SampledSize objectSize = new SampledSize();
  private final long[] waitingValues = new long[KeyTable.BATCH];
  private Holding waitingAs = Holding.OBJECTS;
  private @Nullable Holding holding;
  private @Nullable Object[] objects = {};
  private int objectCount;

  /** By each key's number: its result's bits, or its result's index among the objects plus one. */
  private long[] results = {};

  @SuppressWarnings("unused") // Written so that the compiler keeps the reads that fetch early.
  private long touched;

  /** A table that asks {@code memory} for what it holds. A null {@code create} is the identity. */
  @SuppressWarnings("unchecked")
  public CombineTable(@Nullable Unary<?, ?> create, Binary<?, ?, ?> add, Reservation memory) {
    this.create = (Unary<@Nullable Object, @Nullable Object>) create;
    this.add = add;
    this.keys = new KeyTable(memory);
    this.memory = memory;
  }

  /** Takes the value in, and says whether the table still fits in its memory. */
  public boolean add(EncodedKey key, @Nullable Object value) {
    // Only a number or null may wait: the user could change any other object, and it could be
    // large.
    // So could what a batch creates, between two looks at the memory, unless that is numbers too.
    Holding kind = Holding.of(value);
    boolean switches = kind != waitingAs;
    if (switches) {
      switchTo(kind);
    }
    if (kind != Holding.OBJECTS
        && (create == null || (holding != null && holding != Holding.OBJECTS))) {
      waitingValues[keys.waiting()] = Holding.unbox(value);
      if (keys.offer(key)) {
        settle();
      } else if (!switches) {
        return true;
      }
    } else {
      int claim = keys.claim(key);
      if (claim < 0 || holding != Holding.OBJECTS) {
        makeRoom();
        combine(claim, value);
      } else if (!foldObject((int) results[claim] - 1, value)) {
        return true;
      }
    }
    return memory.covers(
        keys.footprint(Long.BYTES) + 8L * objects.length + objectSize.of(objectCount));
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
    memory.arrays().recycle(results);
  }

  private void switchTo(Holding kind) {
    if (keys.waiting() > 0) {
      settle();
    }
    waitingAs = kind;
  }

  private void settle() {
    int count = keys.waiting();
    int[] claims = keys.claimAll();
    makeRoom();
    touch(claims, count);
    try {
      for (int i = 0; i < count; i++) {
        if (claims[i] >= 0 && waitingAs == holding) {
          fold(claims[i], waitingValues[i]);
        } else {
          combine(claims[i], waitingAs.box(waitingValues[i]));
        }
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private void makeRoom() {
    if (results.length < keys.capacity()) {
      int before = results.length;
      results = memory.arrays().grown(results, keys.capacity());
      Arrays.fill(results, before, results.length, 0);
    }
  }

  private void touch(int[] claims, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += results[claims[i] ^ claims[i] >> 31];
    }
    touched = sum;
  }

  /**
   * Adds a value to a result of its own kind, in a shape from which the JIT compiler removes all
   * three boxes. It keeps a box that is alive at one of its guards, and the cast puts the guard on
   * the function's class ahead of them.
   */
  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // NullAway cannot see that the type arguments allow null.
  private void fold(int entry, long value) throws Exception {
    var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    long before = results[entry];
    Object result;
    if (holding == Holding.INTEGERS) {
      result = function.call((int) before, (int) value);
      if (result instanceof Integer number) {
        results[entry] = number;
        return;
      }
    } else if (holding == Holding.LONGS) {
      result = function.call(before, value);
      if (result instanceof Long number) {
        results[entry] = number;
        return;
      }
    } else if (holding == Holding.DOUBLES) {
      result = function.call(Double.longBitsToDouble(before), Double.longBitsToDouble(value));
      if (result instanceof Double number) {
        results[entry] = Double.doubleToRawLongBits(number);
        return;
      }
    } else {
      result = function.call(null, null);
    }
    store(entry, result);
  }

  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // NullAway cannot see that the type argument allows null.
  private void combine(int claim, @Nullable Object value) {
    try {
      if (claim >= 0) {
        var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
        store(claim, function.call(load(claim), value));
      } else {
        storeFirst(~claim, create == null ? value : create.call(value));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** Adds a value to one of the objects, and says whether their size is now estimated anew. */
  @SuppressWarnings({
    "unchecked",
    "NullAway"
  }) // NullAway cannot see that the type argument allows null.
  private boolean foldObject(int index, @Nullable Object value) {
    var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    Object before = objects[index];
    try {
      Object result = function.call(before, value);
      if (result != before) {
        objects[index] = result;
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
    return objectSize.changed(objects, objectCount, index);
  }

  private @Nullable Object load(int entry) {
    long word = results[entry];
    return holding == Holding.OBJECTS
        ? objects[(int) word - 1]
        : Objects.requireNonNull(holding).box(word);
  }

  private void storeFirst(int entry, @Nullable Object result) {
    if (holding == null) {
      holding = Holding.of(result);
    }
    store(entry, result);
  }

  private void store(int entry, @Nullable Object result) {
    if (holding != Holding.OBJECTS && holding == Holding.of(result)) {
      results[entry] = Holding.unbox(result);
    } else {
      storeObject(entry, result);
    }
  }

  /** An entry holds its object's index plus one, so that a new entry's zero means none yet. */
  private void storeObject(int entry, @Nullable Object result) {
    if (holding != Holding.OBJECTS) {
      for (int each = 0; each < keys.size(); each++) {
        results[each] = append(load(each));
      }
      holding = Holding.OBJECTS;
    }
    int number = (int) results[entry];
    if (number == 0) {
      number = append(result);
      results[entry] = number;
    } else {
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
