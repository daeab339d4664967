package bulti.executor.arrange;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.group.Group;
import bulti.executor.records.Fields;
import bulti.executor.records.HeldPairs;
import bulti.executor.records.PairReader;
import bulti.executor.records.PairWriter;
import bulti.executor.records.PartitionedWriter;
import bulti.executor.records.Spill;
import bulti.executor.records.StoredPair;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import bulti.executor.table.KeyIndex;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Takes a grouping's pairs once its table has outgrown the processor's caches, or its memory. They
 * go to buckets by rank, each side apart. A key that filled much of the table is hot: its values
 * get a bucket of their own, since no split could make them fewer. A stand-in pair in its ordinary
 * bucket keeps its place among the keys.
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
  private @Nullable Spill spill;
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
      if (fillsMuchOf(full, number)) {
        full.loadKey(number, key);
        hotKeys.add(key);
      }
    }
    this.held =
        hold ? new HeldPairs(workspace, bucketCount() * sides, workspace.memory().reserve()) : null;
    for (int number = 0; number < full.keyCount(); number++) {
      full.loadKey(number, key);
      if (hotKeys.numberOf(key) >= 0) {
        write(buckets.of(key) * sides, key, null);
      }
      for (int side = 0; side < sides; side++) {
        full.write(number, side, key, this, cellOf(key, side));
      }
    }
  }

  void add(EncodedKey key, int side, StoredPair pair) {
    put(cellOf(key, side), pair);
  }

  void addLive(EncodedKey key, int side, @Nullable Object value) {
    write(cellOf(key, side), key, value);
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

  /** Ends the adding. The methods below may then be called. */
  void finish() {
    if (held == null) {
      spill = Spill.finish(workspace, onDisk());
    }
  }

  /** One side of a bucket, which is read once. */
  PairReader read(int bucket, int side) {
    int cell = bucket * sides + side;
    return held != null ? held.read(cell) : Objects.requireNonNull(spill).read(cell);
  }

  /** Whether so many of all records make their key hot. */
  static boolean isHot(int records, int all) {
    return records > all / HOT_SHARE;
  }

  boolean hasHotKeys() {
    return hotKeys.size() > 0;
  }

  /** How many values a hot key has on one side. */
  long hotSize(EncodedKey key, int side) {
    int cell = cellOf(key, side);
    return held != null ? held.pairs(cell) : Objects.requireNonNull(spill).pairs(cell);
  }

  boolean isHot(EncodedKey key) {
    return hotKeys.numberOf(key) >= 0;
  }

  /** One side of a hot key's values. */
  Group hotGroup(EncodedKey key, int side, GroupLoader loader) {
    int cell = cellOf(key, side);
    return held != null
        ? loader.load(held, cell)
        : loader.load(Objects.requireNonNull(spill), cell);
  }

  void close() {
    if (spill != null) {
      spill.close();
    }
  }

  /** The buckets by rank, then one for each hot key. */
  private int bucketCount() {
    return Buckets.COUNT + hotKeys.size();
  }

  private void write(int cell, EncodedKey key, @Nullable Object value) {
    ByteOutput out = begin(cell);
    key.writeTo(out);
    Fields.write(value, codec, out);
    end(cell);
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

  private boolean fillsMuchOf(GroupTable table, int number) {
    if (isHot(table.count(number), table.records())) {
      return true;
    }
    long bytes = 0;
    for (int side = 0; side < sides; side++) {
      bytes += table.valueBytes(number, side);
    }
    return bytes > (table.valueBytes() + 8L * table.records()) / HOT_SHARE;
  }
}
