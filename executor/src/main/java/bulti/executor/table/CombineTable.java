package bulti.executor.table;

import bulti.core.bytes.Codec;
import bulti.core.bytes.Raw;
import bulti.core.closure.Immutability;
import bulti.core.codec.Scalars;
import bulti.core.function.Binary;
import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import bulti.executor.memory.Reservation;
import bulti.executor.memory.SampledSize;
import bulti.executor.records.StoredPair;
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

  private final Binary<@Nullable Object, @Nullable Object, @Nullable Object> add;

  private NumberFold numberFold;
  private boolean specialized;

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
    this.add = (Binary<@Nullable Object, @Nullable Object, @Nullable Object>) add;
    this.numberFold = NumberFold.plain(add);
    this.keys = new KeyTable(memory);
    this.memory = memory;
  }

  /** Takes the value in, and says whether the table still fits in its memory. */
  public boolean add(EncodedKey key, @Nullable Object value) {

    ValueLayout kind = takesNumbers() ? ValueLayout.of(value) : ValueLayout.OBJECTS;
    return kind == ValueLayout.OBJECTS
        ? addObject(key, value)
        : addNumber(key, kind, ValueLayout.unbox(value));
  }

  /** As {@link #add(EncodedKey, Object)}, for a stored pair's value. A number is never boxed. */
  public boolean add(EncodedKey key, StoredPair pair, Codec codec) {
    int tag = pair.bytes()[pair.valueAt()] & 0xFF;
    ValueLayout kind = takesNumbers() ? ValueLayout.ofTag(tag) : ValueLayout.OBJECTS;
    if (kind == ValueLayout.OBJECTS) {
      return addObject(key, pair.value(codec));
    }
    long bits = Raw.getBytes(pair.bytes(), pair.valueAt() + 1, pair.valueLength() - 1);
    return addNumber(key, kind, kind == ValueLayout.DOUBLES ? bits : Scalars.unzigzag(bits));
  }

  /** What a batch creates between two looks at the memory must be small. */
  private boolean takesNumbers() {
    return create == null || (layout != null && layout != ValueLayout.OBJECTS);
  }

  private boolean addNumber(EncodedKey key, ValueLayout kind, long bits) {
    boolean switches = kind != waitingAs;
    if (switches) {
      switchTo(kind);
    }
    waitingValues[keys.waiting()] = bits;
    return offer(key, switches);
  }

  /** Only what is small and cannot change may wait for its batch. */
  private boolean addObject(EncodedKey key, @Nullable Object value) {
    boolean waits = mayWaitAsObject(value);
    boolean switches = waitingAs != ValueLayout.OBJECTS || (!waits && keys.waiting() > 0);
    if (switches) {
      switchTo(ValueLayout.OBJECTS);
    }
    if (waits) {
      waitingObjects[keys.waiting()] = value;
      return offer(key, switches);
    }
    int claim = keys.claim(key);
    if (claim < 0 || layout != ValueLayout.OBJECTS) {
      makeRoom();
      combine(claim, value);
    } else if (!foldObject((int) results[claim] - 1, value) && !switches) {
      return true;
    }
    return fits();
  }

  private boolean offer(EncodedKey key, boolean grown) {
    if (keys.offer(key)) {
      settle();
    } else if (!grown) {
      return true;
    }
    return fits();
  }

  /**
   * As {@link #add(EncodedKey, Object)}, for a result that another table held. {@code merge} joins
   * two results.
   */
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

  /** The result of the first key so far, in a table that has one. */
  public @Nullable Object firstResult() {
    return load(0);
  }

  /**
   * Whether the table has the key. One that waits for its batch may be missed, until {@link
   * #flush}.
   */
  public boolean holds(EncodedKey key) {
    return keys.find(key) >= 0;
  }

  /** Folds the values that wait for their batch. */
  public void flush() {
    switchTo(waitingAs);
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
    if (count == KeyTable.BATCH
        && waitingAs == layout
        && layout != ValueLayout.OBJECTS
        && !specialized) {
      specialized = true;
      numberFold = NumberFold.specialized(add);
    }
    if (waitingAs == ValueLayout.OBJECTS) {
      touch(claims, count);
      settleObjects(claims, count);
    } else if (create == null && waitingAs == layout) {
      settleNumbers(claims, storeFirstValues(claims, count));
    } else {
      touch(claims, count);
      settleNumbers(claims, count);
    }
  }

  /**
   * Makes new keys' values their results, and closes the gaps that they leave in the batch. It has
   * no branch, so the cache misses of all results overlap. Returns how many values are left.
   */
  private int storeFirstValues(int[] claims, int count) {
    int left = 0;
    for (int i = 0; i < count; i++) {
      int claim = claims[i];
      long value = waitingValues[i];
      // A new key's result is still zero.
      results[claim ^ claim >> 31] |= value & claim >> 31;
      claims[left] = claim;
      waitingValues[left] = value;
      left += ~claim >>> 31;
    }
    return left;
  }

  private void settleNumbers(int[] claims, int count) {
    try {
      for (int at = 0; at < count; at++) {
        if (waitingAs == layout) {
          at = numberFold.foldAll(waitingAs, results, claims, waitingValues, at, count);
        }
        if (at < 0) {
          at = ~at;
          store(claims[at], numberFold.misfit);
        } else if (at < count) {
          combine(claims[at], waitingAs.box(waitingValues[at]));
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

  // NullAway cannot see that the type argument allows null.
  @SuppressWarnings("NullAway")
  private void combine(int claim, @Nullable Object value) {
    try {
      if (claim >= 0) {
        store(claim, kept(add.call(load(claim), value), value));
      } else {
        storeFirst(~claim, kept(create == null ? value : create.call(value), value));
      }
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** Adds a value to one of the objects, and says whether their size is now estimated anew. */
  // NullAway cannot see that the type argument allows null.
  @SuppressWarnings("NullAway")
  private boolean foldObject(int index, @Nullable Object value) {
    Object before = objects[index];
    try {
      Object result = add.call(before, value);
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
