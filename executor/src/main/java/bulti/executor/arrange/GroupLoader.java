package bulti.executor.arrange;

import bulti.core.bytes.Codec;
import bulti.core.group.Group;
import bulti.executor.memory.SampledSize;
import bulti.executor.memory.TaskMemory;
import bulti.executor.records.HeldPairs;
import bulti.executor.records.PartitionedWriter;
import bulti.executor.records.Spill;
import bulti.executor.records.Workspace;
import bulti.executor.table.EncodedKey;
import bulti.executor.table.GroupTable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Decodes groups into memory. A large one is measured as it grows, and stays in a file only if the
 * heap has no room for it.
 */
final class GroupLoader {
  /** Cells with fewer values are never measured, unless they are all there is. */
  private static final int FEW = 16;

  private static final int LONGEST_ARRAY = Integer.MAX_VALUE - 8;

  private final Workspace workspace;
  private final TaskMemory memory;
  private final Codec codec;

  /** Up to this size a group is a record like any other, which nothing counts. */
  private final long smallBytes;

  /** What the current key's large groups take. */
  private long held;

  /** What the last group that was refused would have taken, as far as it was measured. */
  private long refusedBytes;

  GroupLoader(Workspace workspace, Codec codec) {
    this.workspace = workspace;
    this.memory = workspace.memory();
    this.codec = codec;
    this.smallBytes = memory.fairShare() / 4;
  }

  /** Stops counting the groups made so far. What keeps them now, such as the cache, counts them. */
  void nextKey() {
    if (held > 0) {
      memory.releaseGroup(held);
      held = 0;
    }
  }

  /** The group of a table's cell, whose key is {@code key}. */
  Group load(GroupTable table, int number, int side, EncodedKey key) {
    if (isSmall(table, number, side)) {
      return table.group(number, side);
    }
    Group group = tryLoad(table.count(number, side), table.values(number, side));
    if (group != null) {
      return group;
    }
    PartitionedWriter writer = Spill.begin(workspace, 1);
    table.write(number, side, key, writer, 0);
    return inFile(Spill.finish(workspace, writer), 0);
  }

  /** The group of a bucket that holds one key's values. The bucket is emptied. */
  Group load(HeldPairs pairs, int bucket) {
    Group group = tryLoad(pairs.pairs(bucket), pairs.peek(bucket).values(codec));
    if (group != null) {
      pairs.discard(bucket);
      return group;
    }
    PartitionedWriter writer = Spill.begin(workspace, 1);
    pairs.moveTo(writer, bucket, 1);
    // Without their bytes beside them, the values may fit after all.
    Spill spill = Spill.finish(workspace, writer);
    Group loaded = load(spill, 0);
    spill.close();
    return loaded;
  }

  /** The group of a bucket that holds one key's values. */
  Group load(Spill spill, int bucket) {
    Group group = tryLoad(spill.pairs(bucket), spill.read(bucket).values(codec));
    return group != null ? group : inFile(spill, bucket);
  }

  private Group inFile(Spill spill, int bucket) {
    return new FileGroup(spill, bucket, refusedBytes, workspace.codecs());
  }

  private @Nullable Group tryLoad(long count, Iterator<@Nullable Object> source) {
    if (count == 0) {
      return Group.EMPTY;
    }
    long before = held;
    long arrayBytes = Integer.BYTES * count;
    if (count > LONGEST_ARRAY || !tryHold(before + arrayBytes)) {
      refusedBytes = arrayBytes;
      return null;
    }
    @Nullable Object[] values = new Object[(int) count];
    SampledSize size = new SampledSize();
    long room = memory.groupRoom();
    for (int loaded = 1; loaded <= values.length; loaded++) {
      values[loaded - 1] = source.next();
      size.changed(values, loaded, loaded - 1);
      long bytes = size.of(loaded);
      // A group that is plainly too large should not push the cache out before it is refused.
      boolean hopeless = bytes > room / 8 && size.of(values.length) > room + room / 2;
      if (hopeless || !tryHold(before + arrayBytes + bytes)) {
        memory.releaseGroup(held - before);
        held = before;
        refusedBytes = arrayBytes + size.of(values.length);
        return null;
      }
    }
    return Group.of(values);
  }

  private boolean tryHold(long bytes) {
    if (bytes <= Math.max(held, smallBytes)) {
      return true;
    }
    long wanted = bytes + bytes / 64;
    if (!memory.tryHoldGroup(wanted - held)) {
      return false;
    }
    held = wanted;
    return true;
  }

  private boolean isSmall(GroupTable table, int number, int side) {
    int count = table.count(number, side);
    return isSmall(count, table.valueBytes())
        || (count < FEW && isSmall(count, count * (table.valueBytes() / table.records())))
        || table.isLive(number, side)
        || isSmall(count, table.valueBytes(number, side));
  }

  /** Objects take a header each, and about twice their encoded bytes. */
  private boolean isSmall(long count, long encodedBytes) {
    return 48 * count + 2 * encodedBytes <= smallBytes;
  }
}
