package bulti.executor.arrange;

import bulti.core.bytes.Codec;
import bulti.core.function.Chain;
import bulti.core.function.CountableCursor;
import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.core.task.TaskMetrics;
import bulti.executor.memory.Reservation;
import bulti.executor.records.PairInput;
import bulti.executor.records.PairReader;
import bulti.executor.records.StoredPair;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import java.util.Iterator;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/**
 * Groups a partition's values by key, from one parent or several. The order of the keys does not
 * depend on the memory that was free.
 *
 * <p>Stored pairs are split into buckets at a fixed size, and it is the buckets that lie in memory
 * or on disk. Values from the same stage would be copied by that, so their table grows while memory
 * is free, and once it is past its floor its keys come in the order of their ranks, split or not.
 */
public final class Grouping {
  /**
   * Stored pairs past this many are split into buckets though they fit in memory. A copy in
   * sequence costs less than the cache misses of one large hash table.
   */
  private static final int CACHED_RECORDS = 1 << 13;

  private final Workspace workspace;
  private final Arrangement.Grouped wanted;
  private final int sides;
  private final Buckets buckets;
  private final Codec codec;
  private final EncodedKey key;
  private final Reservation memory;
  private final GroupLoader loader;
  private final int mostRecords;

  /** The grouping of which this is a bucket. */
  private final @Nullable Grouping parent;

  /** Whether a split above this bucket found any key hot. */
  private final boolean underHotKeys;

  private GroupTable table;
  private @Nullable GroupOverflow overflow;
  private boolean byRank;

  /** The number of pairs in the whole partition, once it is read. */
  private long partitionPairs;

  private Grouping(Workspace workspace, Arrangement.Grouped wanted, int sides, boolean allStored) {
    this.wanted = wanted;
    this.workspace = workspace;
    this.sides = sides;
    this.buckets = Buckets.FIRST;
    this.mostRecords = allStored ? CACHED_RECORDS : Integer.MAX_VALUE;
    this.parent = null;
    this.underHotKeys = false;
    this.codec = workspace.codecs().newCodec();
    this.key = new EncodedKey(codec);
    this.loader = new GroupLoader(workspace, codec);
    this.memory =
        allStored ? workspace.memory().reserveRepeatable() : workspace.memory().reserveElastic();
    this.table = newTable();
  }

  private Grouping(Grouping parent) {
    this.workspace = parent.workspace;
    this.wanted = parent.wanted;
    this.sides = parent.sides;
    this.buckets = parent.buckets.next();
    this.mostRecords = Integer.MAX_VALUE;
    this.parent = parent;
    this.underHotKeys = parent.underHotKeys || Objects.requireNonNull(parent.overflow).hasHotKeys();
    this.codec = parent.codec;
    this.key = parent.key;
    this.loader = parent.loader;
    this.memory = workspace.memory().reserveRepeatable();
    this.table = newTable();
    this.byRank = parent.byRank;
    this.partitionPairs = parent.partitionPairs;
  }

  /**
   * Opens and reads each side in turn, and returns a pair for each key.
   *
   * @param allStored whether every side is {@link PairInput.Stored}
   */
  public static Iterator<@Nullable Object> of(
      Workspace workspace,
      Arrangement.Grouped wanted,
      int dataset,
      int sides,
      boolean allStored,
      IntFunction<PairInput> inputs) {
    Grouping grouping = new Grouping(workspace, wanted, sides, allStored);
    Iterator<@Nullable Object> groups = grouping.group(inputs);
    TaskMetrics metrics = workspace.metrics();
    if (grouping.partitionPairs > metrics.groupedRecords) {
      metrics.groupedDataset = dataset;
      metrics.groupedRecords = grouping.partitionPairs;
    }
    return groups;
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
    if (parent == null) {
      partitionPairs = overflow == null ? table.records() : overflow.pairs();
      byRank = mostRecords != CACHED_RECORDS && (overflow != null || memory.wentPastFloor());
    }
    return overflow == null ? fromMemory() : fromBuckets(overflow);
  }

  private void addAll(int side, PairReader reader) {
    StoredPair pair = reader.pair();
    while (overflow == null && reader.next()) {
      key.set(pair);
      if (!table.add(key, side, pair) || (table.records() >= mostRecords && gainsBySplit())) {
        split(table.records() >= mostRecords);
      }
    }
    if (overflow != null) {
      scatter(side, reader, overflow);
    }
  }

  /**
   * Keys that need no hashing are quick at any size, but a hot key's values need no table at all.
   */
  private boolean gainsBySplit() {
    return !table.isDirect()
        || (table.records() == mostRecords
            && GroupOverflow.isHot(table.largestCell(), mostRecords));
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
          key.setOriginal(pair._1());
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
    int[] order = byRank ? table.numbersByRank() : null;
    return new CountableCursor() {
      private int done;

      @Override
      protected Object advance() {
        loader.nextKey();
        while (done < table.keyCount()) {
          int number = order == null ? done : order[done];
          done++;
          if (isWanted(number)) {
            return pairOf(number);
          }
        }
        clear();
        return END;
      }

      @Override
      protected long skipRest() {
        long keys = 0;
        for (; done < table.keyCount(); done++) {
          int number = order == null ? done : order[done];
          if (isWanted(number)) {
            keys++;
            noteIfHeavy(number);
          }
        }
        clear();
        return keys;
      }
    };
  }

  private boolean isWanted(int number) {
    if (wanted.required() == 0 && wanted.excluded() == 0) {
      return true;
    }
    GroupOverflow hot = holderOf(number);
    for (int side = 0; side < sides; side++) {
      if (!wanted.admits(side, size(number, side, hot) > 0)) {
        return false;
      }
    }
    return true;
  }

  private void noteIfHeavy(int number) {
    GroupOverflow hot = holderOf(number);
    long records = 0;
    for (int side = 0; side < sides; side++) {
      records += size(number, side, hot);
    }
    if (HeavyKeys.standsOut(records, partitionPairs)) {
      table.loadKey(number, key);
      HeavyKeys.note(workspace.metrics(), key.decode(), records, partitionPairs);
    }
  }

  private long size(int number, int side, @Nullable GroupOverflow hot) {
    return hot == null ? table.count(number, side) : hot.hotSize(key, side);
  }

  /** The split that holds the key's values, if it is hot. {@link #key} is then set to it. */
  private @Nullable GroupOverflow holderOf(int number) {
    if (!underHotKeys) {
      return null;
    }
    table.loadKey(number, key);
    return Objects.requireNonNull(parent).holderOfHotKey();
  }

  private Object pairOf(int number) {
    GroupOverflow hot = holderOf(number);
    table.loadKey(number, key);
    Object decoded = key.decode();
    if (sides == 1) {
      Group group = cell(number, 0, hot);
      HeavyKeys.note(workspace.metrics(), decoded, group.size(), partitionPairs);
      return new Tuple2<>(decoded, group);
    }
    Group[] groups = new Group[sides];
    long records = 0;
    for (int side = 0; side < sides; side++) {
      groups[side] = cell(number, side, hot);
      records += groups[side].size();
    }
    HeavyKeys.note(workspace.metrics(), decoded, records, partitionPairs);
    return new Tuple2<>(decoded, groups);
  }

  /** The first split that found {@link #key} hot has its values. Later ones saw only a stand-in. */
  private @Nullable GroupOverflow holderOfHotKey() {
    GroupOverflow earlier = parent == null ? null : parent.holderOfHotKey();
    return earlier == null && overflow != null && overflow.isHot(key) ? overflow : earlier;
  }

  private Group cell(int number, int side, @Nullable GroupOverflow hot) {
    return hot == null ? loader.load(table, number, side, key) : hot.hotGroup(key, side, loader);
  }

  private Iterator<@Nullable Object> fromBuckets(GroupOverflow split) {
    split.finish();
    return new Chain(
        Buckets.COUNT,
        bucket -> new Grouping(this).group(side -> new PairInput.Stored(split.read(bucket, side))),
        split::close);
  }
}
