package bulti.executor.arrange;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Codec;
import bulti.executor.pair.Fields;
import bulti.executor.pair.HeldPairs;
import bulti.executor.pair.PairWriter;
import bulti.executor.pair.PartitionedWriter;
import bulti.executor.pair.Spill;
import bulti.executor.pair.StoredPair;
import bulti.executor.pair.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import bulti.executor.table.KeyIndex;
import org.jspecify.annotations.Nullable;

/**
 * Takes a grouping's pairs once its table has outgrown the processor's caches, or its memory. They
 * go to buckets by hash, each side apart. A key that filled much of the table gets a bucket of its
 * own, which on disk is its group as it stands: no split could make it smaller.
 */
final class GroupOverflow implements PairWriter {
  private static final int HOT_SHARE = 8;

  private final Workspace workspace;
  private final int sides;
  private final Buckets buckets;
  private final Codec codec;
  private final KeyIndex hotKeys;
  private final ByteOutput encoded = new ByteOutput(64);
  private final ByteInput reading = new ByteInput();
  private final StoredPair written = new StoredPair();
  private @Nullable HeldPairs held;
  private @Nullable PartitionedWriter writer;
  private long pairs;

  /** Begins with the table's content. With {@code hold}, pairs stay in memory while they fit. */
  GroupOverflow(
      Workspace workspace, int sides, Buckets buckets, Codec codec, GroupTable full, boolean hold) {
    this.workspace = workspace;
    this.sides = sides;
    this.buckets = buckets;
    this.codec = codec;
    this.hotKeys = new KeyIndex(workspace.memory().reserve());
    full.arrange();
    EncodedKey key = new EncodedKey(codec);
    for (int number = 0; number < full.keyCount(); number++) {
      if (isHot(full, number)) {
        full.loadKey(number, key);
        hotKeys.add(key);
      }
    }
    this.held = hold ? new HeldPairs(workspace, bucketCount() * sides) : null;
    for (int number = 0; number < full.keyCount(); number++) {
      full.loadKey(number, key);
      for (int side = 0; side < sides; side++) {
        full.write(number, side, key, this, cellOf(key, side));
      }
    }
  }

  void add(EncodedKey key, int side, StoredPair pair) {
    put(cellOf(key, side), pair);
  }

  void addLive(EncodedKey key, int side, @Nullable Object value) {
    int cell = cellOf(key, side);
    ByteOutput out = begin(cell);
    key.writeTo(out);
    Fields.write(value, codec, out);
    end(cell);
  }

  @Override
  public ByteOutput begin(int cell) {
    encoded.clear();
    return held == null ? onDisk().begin(cell) : encoded;
  }

  @Override
  public void end(int cell) {
    if (held == null) {
      onDisk().end(cell);
      pairs++;
    } else {
      reading.reset(encoded.array(), 0, encoded.size());
      written.readFrom(reading);
      put(cell, written);
    }
  }

  long pairs() {
    return pairs;
  }

  /**
   * The pairs if memory holds them, with side {@code s} of bucket {@code b} at {@code b * sides +
   * s}.
   */
  @Nullable HeldPairs held() {
    return held;
  }

  /** The pairs on disk, numbered as in {@link #held}. */
  Spill finish() {
    return Spill.finish(workspace, onDisk());
  }

  /** The buckets by hash, then one for each hot key. */
  int bucketCount() {
    return Buckets.COUNT + hotKeys.size();
  }

  void loadHotKey(int bucket, EncodedKey key) {
    hotKeys.load(bucket - Buckets.COUNT, key);
  }

  private void put(int cell, StoredPair pair) {
    pairs++;
    if (held == null || !held.tryAdd(cell, pair)) {
      PartitionedWriter file = onDisk();
      pair.copyTo(file.begin(cell));
      file.end(cell);
    }
  }

  private PartitionedWriter onDisk() {
    if (writer == null) {
      writer = Spill.begin(workspace, bucketCount() * sides);
      if (held != null) {
        held.moveTo(writer, 0, bucketCount() * sides);
        held = null;
      }
    }
    return writer;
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
