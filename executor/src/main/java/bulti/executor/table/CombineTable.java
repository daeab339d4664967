package bulti.executor.table;

import bulti.core.closure.Immutability;
import bulti.core.function.Binary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.executor.memory.Reservation;
import bulti.executor.memory.SampledSize;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Folds each key's values into one. While all results are integers, or all longs, all doubles or
 * all null, they sit unboxed in an array; at the first other one the table turns to objects.
 */
public final class CombineTable {
  /** So few results stay in the processor's caches, and gain nothing from a batch. */
  private static final int CACHED_OBJECTS = 1 << 11;

  private static final long SMALL_OBJECT_BYTES = 4 << 10;

  private final @Nullable Unary<@Nullable Object, @Nullable Object> create;

  /** A {@link Binary}. See {@link #fold} for why it is not declared as one. */
  private final Object add;

  private final UnaryOperator<@Nullable Object> keep;
  private final KeyTable keys;
  private final Reservation memory;
  private final SampledSize objectSize = new SampledSize();
  private final long[] waitingValues = new long[KeyTable.BATCH];
  private final @Nullable Object[] waitingObjects = new Object[KeyTable.BATCH];
  private ValueLayout waitingAs = ValueLayout.OBJECTS;
  private @Nullable ValueLayout layout;
  private @Nullable Object[] objects = {};
  private int objectCount;

  /** By each key's number: its result's bits, or its result's index among the objects plus one. */
  private long[] results = {};

  @SuppressWarnings("unused") // Written so that the compiler keeps the reads that fetch early.
  private long touched;

  /** A table that asks {@code memory} for what it holds. A null {@code create} is the identity. */
  public CombineTable(@Nullable Unary<?, ?> create, Binary<?, ?, ?> add, Reservation memory) {
    this(create, add, value -> value, memory);
  }

  /** Where a value itself becomes a key's result, the table holds what {@code keep} makes of it. */
  @SuppressWarnings("unchecked")
  public CombineTable(
      @Nullable Unary<?, ?> create,
      Binary<?, ?, ?> add,
      UnaryOperator<@Nullable Object> keep,
      Reservation memory) {
    this.keep = keep;
    this.create = (Unary<@Nullable Object, @Nullable Object>) create;
    this.add = add;
    this.keys = new KeyTable(memory);
    this.memory = memory;
  }

  /** Takes the value in, and says whether the table still fits in its memory. */
  public boolean add(EncodedKey key, @Nullable Object value) {
    // Only what is small and cannot change may wait for its batch. What a batch creates between two
    // looks at the memory must be small too.
    boolean numeric = create == null || (layout != null && layout != ValueLayout.OBJECTS);
    ValueLayout kind = numeric ? ValueLayout.of(value) : ValueLayout.OBJECTS;
    boolean waits = kind != ValueLayout.OBJECTS || mayWaitAsObject(value);
    boolean switches = kind != waitingAs || (!waits && keys.waiting() > 0);
    if (switches) {
      switchTo(kind);
    }
    if (waits) {
      if (kind == ValueLayout.OBJECTS) {
        waitingObjects[keys.waiting()] = value;
      } else {
        waitingValues[keys.waiting()] = ValueLayout.unbox(value);
      }
      if (keys.offer(key)) {
        settle();
      } else if (!switches) {
        return true;
      }
    } else {
      int claim = keys.claim(key);
      if (claim < 0 || layout != ValueLayout.OBJECTS) {
        makeRoom();
        combine(claim, value);
      } else if (!foldObject((int) results[claim] - 1, value) && !switches) {
        return true;
      }
    }
    return fits();
  }

  /** As {@link #add}, for a result that another table held. {@code merge} joins two results. */
  // NullAway cannot see that the type arguments allow null.
  @SuppressWarnings({"unchecked", "NullAway"})
  public boolean addResult(EncodedKey key, @Nullable Object result, Binary<?, ?, ?> merge) {
    switchTo(ValueLayout.OBJECTS);
    int claim = keys.claim(key);
    makeRoom();
    try {
      if (claim >= 0) {
        var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) merge;
        store(claim, function.call(load(claim), result));
      } else {
        storeFirst(~claim, result);
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
    return fits();
  }

  /** The number of keys, less those of the last few values. */
  public int size() {
    return keys.size();
  }

  /** The results, in the order of their keys' ranks or else of their arrival. No add may follow. */
  public KeyResults results(EncodedKey key, boolean byRank) {
    settle();
    int[] order = byRank ? keys.numbersByRank() : null;
    return new KeyResults() {
      private int done;
      private int entry;

      @Override
      public boolean next() {
        if (done == keys.size()) {
          return false;
        }
        entry = order == null ? done : order[done];
        done++;
        keys.load(entry, key);
        return true;
      }

      @Override
      public @Nullable Object value() {
        return load(entry);
      }
    };
  }

  /** Gives the table's memory back. It must not be used again. */
  public void recycle() {
    memory.release();
    keys.recycle();
    memory.arrays().recycle(results);
  }

  private boolean fits() {
    return memory.covers(
        keys.footprint(Long.BYTES) + 8L * objects.length + objectSize.of(objectCount));
  }

  private void switchTo(ValueLayout kind) {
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
    if (waitingAs == ValueLayout.OBJECTS) {
      settleObjects(claims, count);
      return;
    }
    try {
      for (int i = 0; i < count; i++) {
        if (claims[i] >= 0 && waitingAs == layout) {
          fold(claims[i], waitingValues[i]);
        } else {
          combine(claims[i], waitingAs.box(waitingValues[i]));
        }
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private boolean mayWaitAsObject(@Nullable Object value) {
    return objectCount > CACHED_OBJECTS
        && objectSize.of(objectCount) < SMALL_OBJECT_BYTES * objectCount
        && Immutability.isSmallValue(value);
  }

  /** Results lie all over the heap, so they are first read in a loop whose cache misses overlap. */
  private void settleObjects(int[] claims, int count) {
    for (int i = 0; i < count; i++) {
      int index = Math.max(0, (int) results[claims[i] ^ claims[i] >> 31] - 1);
      touched += objects[index] instanceof String ? 1 : 0;
    }
    for (int i = 0; i < count; i++) {
      if (claims[i] < 0) {
        combine(claims[i], waitingObjects[i]);
      } else {
        foldObject((int) results[claims[i]] - 1, waitingObjects[i]);
      }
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
  // NullAway cannot see that the type arguments allow null.
  @SuppressWarnings({"unchecked", "NullAway"})
  private void fold(int entry, long value) throws Exception {
    var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    long before = results[entry];
    Object result;
    if (layout == ValueLayout.INTEGERS) {
      result = function.call((int) before, (int) value);
      if (result instanceof Integer number) {
        results[entry] = number;
        return;
      }
    } else if (layout == ValueLayout.LONGS) {
      result = function.call(before, value);
      if (result instanceof Long number) {
        results[entry] = number;
        return;
      }
    } else if (layout == ValueLayout.DOUBLES) {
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

  // NullAway cannot see that the type argument allows null.
  @SuppressWarnings({"unchecked", "NullAway"})
  private void combine(int claim, @Nullable Object value) {
    try {
      if (claim >= 0) {
        var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
        store(claim, kept(function.call(load(claim), value), value));
      } else {
        storeFirst(~claim, kept(create == null ? value : create.call(value), value));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** Adds a value to one of the objects, and says whether their size is now estimated anew. */
  // NullAway cannot see that the type argument allows null.
  @SuppressWarnings({"unchecked", "NullAway"})
  private boolean foldObject(int index, @Nullable Object value) {
    var function = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    Object before = objects[index];
    try {
      Object result = function.call(before, value);
      if (result != before) {
        objects[index] = kept(result, value);
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
    return objectSize.changed(objects, objectCount, index);
  }

  private @Nullable Object kept(@Nullable Object result, @Nullable Object value) {
    return result == value ? keep.apply(value) : result;
  }

  private @Nullable Object load(int entry) {
    long word = results[entry];
    return layout == ValueLayout.OBJECTS
        ? objects[(int) word - 1]
        : Objects.requireNonNull(layout).box(word);
  }

  private void storeFirst(int entry, @Nullable Object result) {
    if (layout == null) {
      layout = ValueLayout.of(result);
    }
    store(entry, result);
  }

  private void store(int entry, @Nullable Object result) {
    if (layout != ValueLayout.OBJECTS && layout == ValueLayout.of(result)) {
      results[entry] = ValueLayout.unbox(result);
    } else {
      storeObject(entry, result);
    }
  }

  /** An entry holds its object's index plus one, so that a new entry's zero means none yet. */
  private void storeObject(int entry, @Nullable Object result) {
    if (layout != ValueLayout.OBJECTS) {
      for (int each = 0; each < keys.size(); each++) {
        results[each] = append(load(each));
      }
      layout = ValueLayout.OBJECTS;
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
}
