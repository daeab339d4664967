package bulti.executor.arrange;

import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Codec;
import bulti.core.function.Chain;
import bulti.core.plan.Arrangement;
import bulti.executor.memory.Reservation;
import bulti.executor.pair.Cursor;
import bulti.executor.pair.Fields;
import bulti.executor.pair.PairInput;
import bulti.executor.pair.PairReader;
import bulti.executor.pair.PartitionedWriter;
import bulti.executor.pair.Spill;
import bulti.executor.pair.Workspace;
import bulti.executor.table.CombineTable;
import bulti.executor.table.EncodedKey;
import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Combines a partition's values by key. */
public final class Combining {
  private final Workspace workspace;
  private final Arrangement.Combined combined;
  private final boolean partial;
  private final Buckets buckets;
  private final Codec codec;
  private final EncodedKey key;
  private final Reservation memory;
  private CombineTable table;
  private @Nullable PartitionedWriter overflow;

  private Combining(
      Workspace workspace, Arrangement.Combined combined, boolean partial, Buckets buckets) {
    this.workspace = workspace;
    this.combined = combined;
    this.partial = partial;
    this.buckets = buckets;
    this.codec = workspace.codecs().newCodec();
    this.key = new EncodedKey(codec);
    this.memory = workspace.memory().reserveRepeatable();
    this.table = newTable();
  }

  /** Reads the whole input, and returns a pair for each key. */
  public static Iterator<@Nullable Object> of(
      Workspace workspace, Arrangement.Combined combined, PairInput input) {
    boolean partial = combined.mapSide() && input instanceof PairInput.Stored;
    return new Combining(workspace, combined, partial, Buckets.FIRST).combine(input);
  }

  private Iterator<@Nullable Object> combine(PairInput input) {
    if (input instanceof PairInput.Live live) {
      live.pairs()
          .forEachRemaining(
              record -> {
                Tuple2<?, ?> pair = PairInput.pair(record);
                key.set(pair._1());
                add(pair._2());
              });
    } else {
      PairReader reader = ((PairInput.Stored) input).reader();
      while (reader.next()) {
        key.set(reader.pair());
        add(reader.pair().value(codec));
      }
    }
    return overflow == null ? fromMemory() : fromBuckets();
  }

  private CombineTable newTable() {
    return partial
        ? new CombineTable(null, combined.merge(), memory)
        : new CombineTable(combined.create(), combined.add(), memory);
  }

  private void add(@Nullable Object value) {
    // One key's value must fit in memory in the end, so spilling it alone would gain nothing.
    if (!table.add(key, value) && buckets.canSplit() && table.size() > 1) {
      spill();
    }
  }

  private PartitionedWriter spill() {
    PartitionedWriter writer = overflow == null ? Spill.begin(workspace, Buckets.COUNT) : overflow;
    overflow = writer;
    for (CombineTable.Entries entries = table.entries(key); entries.next(); ) {
      int bucket = buckets.of(key);
      ByteOutput out = writer.begin(bucket);
      key.writeTo(out);
      Fields.write(entries.value(), codec, out);
      writer.end(bucket);
    }
    clear();
    return writer;
  }

  private void clear() {
    table.recycle();
    table = newTable();
  }

  private Iterator<@Nullable Object> fromMemory() {
    return new Cursor() {
      private CombineTable.@Nullable Entries entries = table.entries(key);

      @Override
      protected Object advance() {
        if (entries != null && entries.next()) {
          return new Tuple2<>(key.decode(), entries.value());
        }
        entries = null;
        clear();
        return END;
      }
    };
  }

  private Iterator<@Nullable Object> fromBuckets() {
    Spill spill = Spill.finish(workspace, spill());
    return new Chain(
        Buckets.COUNT,
        bucket ->
            spill.pairs(bucket) == 0
                ? Collections.emptyIterator()
                : new Combining(workspace, combined, true, buckets.next())
                    .combine(new PairInput.Stored(spill.read(bucket))),
        spill::close);
  }
}
