package bulti.executor.arrange;

import bulti.core.codec.Codec;
import bulti.core.function.Chain;
import bulti.core.group.Group;
import bulti.executor.memory.Reservation;
import bulti.executor.pair.Cursor;
import bulti.executor.pair.HeldPairs;
import bulti.executor.pair.PairInput;
import bulti.executor.pair.PairReader;
import bulti.executor.pair.PartitionedWriter;
import bulti.executor.pair.Spill;
import bulti.executor.pair.StoredPair;
import bulti.executor.pair.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Groups a partition's values by key, from one parent or several. */
public final class Grouping {
  /**
   * Stored pairs past this many are split into buckets though they fit in memory. A copy in
   * sequence costs less than the cache misses of one large hash table.
   */
  private static final int CACHED_RECORDS = 1 << 13;

  private final Workspace workspace;
  private final int sides;
  private final Buckets buckets;
  private final Codec codec;
  private final EncodedKey key;
  private final Reservation memory;
  private final GroupLimit limit;
  private final int mostRecords;

  /** For a bucket, the number of pairs in its whole partition. */
  private final long partitionPairs;

  private GroupTable table;
  private @Nullable GroupOverflow overflow;

  private Grouping(
      Workspace workspace, int sides, Buckets buckets, int mostRecords, long partitionPairs) {
    this.workspace = workspace;
    this.sides = sides;
    this.buckets = buckets;
    this.mostRecords = mostRecords;
    this.partitionPairs = partitionPairs;
    this.codec = workspace.codecs().newCodec();
    this.key = new EncodedKey(codec);
    this.memory = workspace.memory().reserveRepeatable();
    this.limit = new GroupLimit(workspace.memory().fairShare() / 4);
    this.table = newTable();
  }

  /**
   * Opens and reads each side in turn, and returns a pair for each key.
   *
   * @param allStored whether every side is {@link PairInput.Stored}
   */
  public static Iterator<@Nullable Object> of(
      Workspace workspace, int sides, boolean allStored, IntFunction<PairInput> inputs) {
    int mostRecords = allStored ? CACHED_RECORDS : Integer.MAX_VALUE;
    return new Grouping(workspace, sides, Buckets.FIRST, mostRecords, 0).group(inputs);
  }

  private Iterator<@Nullable Object> group(IntFunction<PairInput> inputs) {
    for (int side = 0; side < sides; side++) {
      PairInput input = inputs.apply(side);
      if (input instanceof PairInput.Live live) {
        addAll(side, live.pairs());
      } else {
        addAll(side, ((PairInput.Stored) input).reader());
      }
    }
    return overflow == null ? fromMemory() : fromBuckets(overflow);
  }

  private void addAll(int side, PairReader reader) {
    StoredPair pair = reader.pair();
    while (overflow == null && reader.next()) {
      key.set(pair);
      if (!table.add(key, side, pair) || (table.records() >= mostRecords && !table.isDirect())) {
        split(table.records() >= mostRecords);
      }
    }
    if (overflow != null) {
      scatter(side, reader, overflow);
    }
  }

  private void scatter(int side, PairReader reader, GroupOverflow target) {
    StoredPair pair = reader.pair();
    while (reader.next()) {
      key.set(pair);
      target.add(key, side, pair);
    }
  }

  private void addAll(int side, Iterator<@Nullable Object> pairs) {
    pairs.forEachRemaining(
        record -> {
          Tuple2<?, ?> pair = PairInput.pair(record);
          key.set(pair._1());
          if (overflow != null) {
            overflow.addLive(key, side, pair._2());
          } else if (!table.addLive(key, side, pair._2())) {
            split(false);
          }
        });
  }

  private GroupTable newTable() {
    return new GroupTable(sides, codec, memory);
  }

  private void split(boolean hold) {
    if (buckets.canSplit()) {
      overflow = new GroupOverflow(workspace, sides, buckets, codec, table, hold);
      clear();
    }
  }

  private void clear() {
    table.recycle();
    table = newTable();
  }

  private Iterator<@Nullable Object> fromMemory() {
    table.arrange();
    long all = Math.max(partitionPairs, table.records());
    return new Cursor() {
      private int number;

      @Override
      protected Object advance() {
        if (number == table.keyCount()) {
          clear();
          return END;
        }
        int current = number++;
        table.loadKey(current, key);
        Object decoded = key.decode();
        HeavyKeys.note(workspace.metrics(), decoded, table.count(current), all);
        if (sides == 1) {
          return new Tuple2<>(decoded, cell(current, 0));
        }
        Group[] groups = new Group[sides];
        for (int side = 0; side < sides; side++) {
          groups[side] = cell(current, side);
        }
        return new Tuple2<>(decoded, groups);
      }
    };
  }

  private Group cell(int number, int side) {
    if (limit.allows(table, number, side)) {
      return table.group(number, side);
    }
    PartitionedWriter writer = Spill.begin(workspace, 1);
    table.write(number, side, key, writer, 0);
    return new FileGroup(Spill.finish(workspace, writer), 0, workspace.codecs());
  }

  private Iterator<@Nullable Object> fromBuckets(GroupOverflow spilled) {
    long all = Math.max(partitionPairs, spilled.pairs());
    HeldPairs held = spilled.held();
    if (held != null) {
      return new Chain(spilled.bucketCount(), bucket -> fromHeld(spilled, held, bucket, all), null);
    }
    Spill spill = spilled.finish();
    return new Chain(
        spilled.bucketCount(),
        bucket -> {
          if (bucket >= Buckets.COUNT) {
            spilled.loadHotKey(bucket, key);
            return List.<@Nullable Object>of(hotPair(spill, bucket)).iterator();
          }
          return groupBucket(bucket, spill::read, all);
        },
        spill::close);
  }

  private Iterator<@Nullable Object> fromHeld(
      GroupOverflow spilled, HeldPairs held, int bucket, long all) {
    for (int side = 0; side < sides && bucket >= Buckets.COUNT; side++) {
      if (limit.refuses(held.pairs(bucket * sides + side))) {
        PartitionedWriter writer = Spill.begin(workspace, sides);
        held.moveTo(writer, bucket * sides, sides);
        spilled.loadHotKey(bucket, key);
        return List.<@Nullable Object>of(hotPair(Spill.finish(workspace, writer), 0)).iterator();
      }
    }
    return groupBucket(bucket, held::read, all);
  }

  private Iterator<@Nullable Object> groupBucket(
      int bucket, IntFunction<PairReader> cells, long all) {
    return new Grouping(workspace, sides, buckets.next(), Integer.MAX_VALUE, all)
        .group(side -> new PairInput.Stored(cells.apply(bucket * sides + side)));
  }

  private Object hotPair(Spill spill, int bucket) {
    Group[] groups = new Group[sides];
    long records = 0;
    for (int side = 0; side < sides; side++) {
      Group small = limit.tryRead(spill, bucket * sides + side, codec);
      groups[side] =
          small != null ? small : new FileGroup(spill, bucket * sides + side, workspace.codecs());
      records += spill.pairs(bucket * sides + side);
    }
    Object decoded = key.decode();
    HeavyKeys.note(workspace.metrics(), decoded, records, records);
    return new Tuple2<>(decoded, sides == 1 ? groups[0] : groups);
  }
}
