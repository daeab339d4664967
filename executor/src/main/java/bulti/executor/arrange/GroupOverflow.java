package bulti.executor.arrange;

import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Codec;
import bulti.executor.pair.Fields;
import bulti.executor.pair.PartitionedWriter;
import bulti.executor.pair.Spill;
import bulti.executor.pair.StoredPair;
import bulti.executor.pair.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import bulti.executor.table.KeyIndex;
import org.jspecify.annotations.Nullable;

/**
 * Takes a grouping's pairs once its table is full. They go to buckets by hash, each side apart. A
 * key that filled much of the table gets a bucket of its own, which is then its group as it stands:
 * no split could make it smaller.
 */
final class GroupOverflow {
  private static final int HOT_SHARE = 8;

  private final Workspace workspace;
  private final int sides;
  private final Buckets buckets;
  private final Codec codec;
  private final KeyIndex hotKeys;
  private final PartitionedWriter writer;

  /** Begins with the content of the full table. */
  GroupOverflow(Workspace workspace, int sides, Buckets buckets, Codec codec, GroupTable full) {
    this.workspace = workspace;
    this.sides = sides;
    this.buckets = buckets;
    this.codec = codec;
    this.hotKeys = new KeyIndex(workspace.memory().arrays());
    full.arrange();
    EncodedKey key = new EncodedKey(codec);
    for (int number = 0; number < full.keyCount(); number++) {
      if (isHot(full, number)) {
        full.loadKey(number, key);
        hotKeys.add(key);
      }
    }
    this.writer = Spill.begin(workspace, bucketCount() * sides);
    for (int number = 0; number < full.keyCount(); number++) {
      full.loadKey(number, key);
      for (int side = 0; side < sides; side++) {
        full.write(number, side, key, writer, cellOf(key, side));
      }
    }
  }

  void add(EncodedKey key, int side, StoredPair pair) {
    int cell = cellOf(key, side);
    pair.copyTo(writer.begin(cell));
    writer.end(cell);
  }

  void addLive(EncodedKey key, int side, @Nullable Object value) {
    int cell = cellOf(key, side);
    ByteOutput out = writer.begin(cell);
    key.writeTo(out);
    Fields.write(value, codec, out);
    writer.end(cell);
  }

  /** The pairs, with side {@code s} of bucket {@code b} at {@code b * sides + s}. */
  Spill finish() {
    return Spill.finish(workspace, writer);
  }

  /** The buckets by hash, then one for each hot key. */
  int bucketCount() {
    return Buckets.COUNT + hotKeys.size();
  }

  void loadHotKey(int bucket, EncodedKey key) {
    hotKeys.load(bucket - Buckets.COUNT, key);
  }

  private int cellOf(EncodedKey key, int side) {
    int hot = hotKeys.numberOf(key);
    return (hot < 0 ? buckets.of(key) : Buckets.COUNT + hot) * sides + side;
  }

  private boolean isHot(GroupTable table, int number) {
    if (table.count(number) > table.records() / HOT_SHARE) {
      return true;
    }
    long bytes = 0;
    for (int side = 0; side < sides; side++) {
      bytes += table.valueBytes(number, side);
    }
    return bytes > (table.valueBytes() + 8L * table.records()) / HOT_SHARE;
  }
}
