package bulti.executor.arrange;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.plan.Arrangement;
import bulti.executor.memory.Reservation;
import bulti.executor.records.Fields;
import bulti.executor.records.PairReader;
import bulti.executor.records.PartitionedWriter;
import bulti.executor.records.Spill;
import bulti.executor.records.StoredPair;
import bulti.executor.records.Workspace;
import bulti.executor.table.CombineTable;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.KeyResults;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Folds each key's values into one result, in all the memory that is free. Neither the results nor
 * their order depend on how much that was.
 *
 * <p>When the table is refused memory, its results go to buckets on disk, and the values that come
 * later follow them there as they are. Each bucket then goes on with the folds where they stopped,
 * so that even a sum of doubles ends in the same bits. Keys come out in the order of their arrival
 * from a table that stayed within its floor, and otherwise in the order of their ranks.
 */
public final class Combiner {
  /** What a bucket holds, in the order in which it was written. */
  private enum Part {
    /** The results of the table that was refused. */
    BEGUN,
    VALUES,
    /** The results of further tables, from the first value on that could not be stored. */
    LATER;

    static final int COUNT = values().length;
  }

  private final Workspace workspace;
  private final Arrangement.Combined functions;
  private final EncodedKey key;
  private final Codec codec;
  private final UnaryOperator<@Nullable Object> keep;
  private final Buckets buckets;
  private final boolean fromDisk;
  private final Reservation memory;
  private @Nullable CombineTable table;
  private @Nullable PartitionedWriter overflow;

  /**
   * A combiner that takes each value's key from {@code key}, and sets it to each result's.
   *
   * @param keep makes what the table holds where a value itself becomes a key's result
   */
  public Combiner(
      Workspace workspace,
      Arrangement.Combined functions,
      EncodedKey key,
      Codec codec,
      UnaryOperator<@Nullable Object> keep) {
    this(workspace, functions, key, codec, keep, Buckets.FIRST, false);
  }

  private Combiner(
      Workspace workspace,
      Arrangement.Combined functions,
      EncodedKey key,
      Codec codec,
      UnaryOperator<@Nullable Object> keep,
      Buckets buckets,
      boolean fromDisk) {
    this.fromDisk = fromDisk;
    this.workspace = workspace;
    this.functions = functions;
    this.key = key;
    this.codec = codec;
    this.keep = keep;
    this.buckets = buckets;
    this.memory = workspace.memory().reserveElastic();
    this.table = newTable();
  }

  /** Takes a value that the program made. */
  public void add(@Nullable Object value) {
    if (table == null) {
      addAfterSpill(value);
    } else if (!table.add(key, value)) {
      spill(table);
    }
  }

  /** Takes a stored pair, to whose key {@link #key} is set. */
  void add(StoredPair pair) {
    add(Part.VALUES, pair);
  }

  long floor() {
    return memory.floor();
  }

  boolean isWithinFloor() {
    return overflow == null && !memory.wentPastFloor();
  }

  /** As {@link CombineTable#size}. It must be within its floor. */
  int size() {
    return Objects.requireNonNull(table).size();
  }

  /** The result of the first key so far. It must be within its floor. */
  @Nullable Object firstResult() {
    return Objects.requireNonNull(table).firstResult();
  }

  /** Lets {@link #holds} know all keys so far. */
  void flush() {
    Objects.requireNonNull(table).flush();
  }

  /** Whether it had met the key by the last flush. It must be within its floor. */
  boolean holds(EncodedKey wanted) {
    return Objects.requireNonNull(table).holds(wanted);
  }

  /** The results of one bucket's values, whose keys this combiner has not met. */
  KeyResults combineApart(PairReader values) {
    Combiner inner =
        new Combiner(workspace, functions, key, codec, value -> value, buckets.next(), false);
    inner.addAll(values);
    return inner.finish();
  }

  /** Takes stored pairs. */
  void addAll(PairReader reader) {
    addAll(Part.VALUES, reader);
  }

  /** Ends the adding. The memory and the files are let go after the last result. */
  public KeyResults finish() {
    if (overflow == null) {
      return fromMemory();
    }
    if (table != null) {
      moveToDisk(table);
    }
    Spill spill = Spill.finish(workspace, overflow);
    return KeyResults.chain(Buckets.COUNT, bucket -> combine(spill, bucket));
  }

  private void addAll(Part part, PairReader reader) {
    StoredPair pair = reader.pair();
    while (reader.next()) {
      key.set(pair);
      add(part, pair);
    }
  }

  private void add(Part part, StoredPair pair) {
    CombineTable open = table;
    if (open == null) {
      PartitionedWriter writer = Objects.requireNonNull(overflow);
      int cell = cellOf(buckets.of(key), part);
      pair.copyTo(writer.begin(cell));
      writer.end(cell);
    } else if (part == Part.VALUES
        ? !open.add(key, pair, codec)
        : !open.addResult(key, pair.value(codec), functions.merge())) {
      spill(open);
    }
  }

  /**
   * Values that are turned into results of another type need not be serializable, and a copy may
   * not do in their place. Unless they are plain numbers, they fill further tables, which are
   * merged.
   */
  private void addAfterSpill(@Nullable Object value) {
    if (functions.create() == null || isNumeric(value)) {
      write(Objects.requireNonNull(overflow), Part.VALUES, value);
    } else {
      table = newTable();
      add(value);
    }
  }

  private static boolean isNumeric(@Nullable Object value) {
    return value instanceof Tuple2<?, ?> pair
        ? isNumeric(pair._1()) && isNumeric(pair._2())
        : value == null
            || value instanceof Integer
            || value instanceof Long
            || value instanceof Double
            || value instanceof Float;
  }

  private void spill(CombineTable full) {
    // One key's result must fit in memory in the end, so spilling it alone would gain nothing.
    if (buckets.canSplit() && full.size() > 1) {
      boolean later = overflow != null;
      moveToDisk(full);
      table = later ? newTable() : null;
    }
  }

  private void moveToDisk(CombineTable full) {
    Part part = overflow == null ? Part.BEGUN : Part.LATER;
    if (overflow == null) {
      overflow = Spill.begin(workspace, Buckets.COUNT * Part.COUNT);
    }
    for (KeyResults results = full.results(key, false); results.next(); ) {
      write(overflow, part, results.value());
    }
    full.recycle();
    table = null;
  }

  private void write(PartitionedWriter writer, Part part, @Nullable Object value) {
    int cell = cellOf(buckets.of(key), part);
    ByteOutput out = writer.begin(cell);
    key.writeTo(out);
    Fields.write(value, codec, out);
    writer.end(cell);
  }

  private KeyResults fromMemory() {
    boolean byRank = fromDisk || memory.wentPastFloor();
    return new KeyResults() {
      private @Nullable KeyResults results = Objects.requireNonNull(table).results(key, byRank);

      @Override
      public boolean next() {
        if (results != null && !results.next()) {
          results = null;
          Objects.requireNonNull(table).recycle();
          table = null;
        }
        return results != null;
      }

      @Override
      public @Nullable Object value() {
        return Objects.requireNonNull(results).value();
      }
    };
  }

  private KeyResults combine(Spill spill, int bucket) {
    Combiner inner =
        new Combiner(workspace, functions, key, codec, value -> value, buckets.next(), true);
    for (Part part : Part.values()) {
      if (spill.pairs(cellOf(bucket, part)) > 0) {
        inner.addAll(part, spill.read(cellOf(bucket, part)));
      }
    }
    if (bucket == Buckets.COUNT - 1) {
      spill.close();
    }
    return inner.finish();
  }

  private CombineTable newTable() {
    return new CombineTable(functions.create(), functions.add(), keep, memory);
  }

  @SuppressWarnings("EnumOrdinal") // The file never outlives the task.
  private static int cellOf(int bucket, Part part) {
    return bucket * Part.COUNT + part.ordinal();
  }
}
