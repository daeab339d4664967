package bulti.executor.table;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.group.Group;
import bulti.executor.memory.ArrayPool;
import bulti.executor.memory.Reservation;
import bulti.executor.records.PairWriter;
import bulti.executor.records.StoredPair;
import java.util.Arrays;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * Gathers each key's values from one or more sides. A value is only appended, beside the number of
 * its cell (its key and side); {@link #arrange} then brings the cells together with one counting
 * sort. Keys are numbered as they come, and values keep their order.
 */
public final class GroupTable {
  private static final int TOUCH_AHEAD = 64;

  private final int sides;
  private final KeyTable keys;
  private final Values values;
  private final Reservation memory;
  private final ArrayPool pool;
  private final CellLog log;

  // The side and the handle of each value whose key waits for its batch.
  private final int[] waitingCells = new int[KeyTable.BATCH];
  private final long[] waitingHandles = new long[KeyTable.BATCH];

  private int records;

  /** The memory of all but the values themselves, as of the last batch. */
  private long indexBytes;

  /** Once arranged: the handles, cell by cell. */
  private long[] handles = {};

  /** Once arranged: where each cell's handles begin. */
  private int[] starts = {};

  private int touchedUpTo;

  @SuppressWarnings(
      "unused") // Written so that the compiler keeps the reads that fetch values early.
  private int touched;

  public GroupTable(int sides, Codec codec, Reservation memory) {
    this.sides = sides;
    this.pool = memory.arrays();
    this.keys = new KeyTable(memory);
    this.values = new Values(codec, pool);
    this.memory = memory;
    this.log = new CellLog(pool);
  }

  /** Takes a stored pair's value in, and says whether the table still fits in its memory. */
  public boolean add(EncodedKey key, int side, StoredPair pair) {
    return add(key, side, values.add(pair.bytes(), pair.valueAt(), pair.valueLength()));
  }

  /** Takes a live value in, and says whether the table still fits in its memory. */
  public boolean addLive(EncodedKey key, int side, @Nullable Object value) {
    return add(key, side, values.add(value));
  }

  /** Ends the adding. The methods below may then be called. */
  public void arrange() {
    settle();
    starts = log.count(keys.size() * sides);
    handles = log.sort(starts);
  }

  /** The most values that one key has on one side so far. */
  public int largestCell() {
    settle();
    int largest = 0;
    for (int count : log.count(keys.size() * sides)) {
      largest = Math.max(largest, count);
    }
    return largest;
  }

  public int keyCount() {
    return keys.size();
  }

  public int records() {
    return records;
  }

  /** Whether its keys are found without hashing, which is quick at any size. */
  public boolean isDirect() {
    return keys.isDirect();
  }

  public void loadKey(int number, EncodedKey key) {
    keys.load(number, key);
  }

  /** The keys' numbers in the order of {@link EncodedKey#rank}. */
  public int[] numbersByRank() {
    return keys.numbersByRank();
  }

  /** The number of a key's values on all sides. */
  public int count(int number) {
    return starts[(number + 1) * sides] - starts[number * sides];
  }

  public int count(int number, int side) {
    return starts[number * sides + side + 1] - starts[number * sides + side];
  }

  /** Whether a cell's values are objects already, so that making its group costs no memory. */
  public boolean isLive(int number, int side) {
    return count(number, side) > 0 && Values.isLive(handles[starts[number * sides + side]]);
  }

  /** The bytes that the table holds for all values. */
  public long valueBytes() {
    return values.footprint();
  }

  /** The bytes of a cell's values. */
  public long valueBytes(int number, int side) {
    long bytes = 0;
    for (int i = starts[number * sides + side]; i < starts[number * sides + side + 1]; i++) {
      bytes += values.size(handles[i]);
    }
    return bytes;
  }

  /** Decodes a cell. It is fastest when cells are asked for in order. */
  public Group group(int number, int side) {
    int from = starts[number * sides + side];
    int to = starts[number * sides + side + 1];
    if (to > touchedUpTo) {
      touch(Math.max(from, touchedUpTo), Math.min(records, to + TOUCH_AHEAD));
    }
    return values.group(handles, from, to);
  }

  /** Decodes a cell value by value. */
  public Iterator<@Nullable Object> values(int number, int side) {
    return Arrays.stream(handles, starts[number * sides + side], starts[number * sides + side + 1])
        .<@Nullable Object>mapToObj(values::get)
        .iterator();
  }

  /** Writes a cell's values as pairs with this key. */
  public void write(int number, int side, EncodedKey key, PairWriter writer, int bucket) {
    for (int i = starts[number * sides + side]; i < starts[number * sides + side + 1]; i++) {
      ByteOutput out = writer.begin(bucket);
      key.writeTo(out);
      values.write(handles[i], out);
      writer.end(bucket);
    }
  }

  /** Gives the table's memory back. It must not be used again. */
  public void recycle() {
    memory.release();
    keys.recycle();
    values.recycle();
    log.recycle();
    pool.recycle(handles);
  }

  private boolean add(EncodedKey key, int side, long handle) {
    waitingHandles[keys.waiting()] = handle;
    waitingCells[keys.waiting()] = side;
    records++;
    if (keys.offer(key)) {
      settle();
    }
    return memory.covers(indexBytes + values.footprint());
  }

  private void settle() {
    int count = keys.waiting();
    int[] claims = keys.claimAll();
    for (int i = 0; i < count; i++) {
      waitingCells[i] += sides * (claims[i] ^ claims[i] >> 31);
    }
    log.add(waitingCells, waitingHandles, count);
    indexBytes = keys.footprint(0) + log.footprint() + 4L * sides * keys.size();
  }

  private void touch(int from, int to) {
    int sum = 0;
    for (int i = from; i < to; i++) {
      sum += values.touch(handles[i]);
    }
    touched = sum;
    touchedUpTo = to;
  }
}
