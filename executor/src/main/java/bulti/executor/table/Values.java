package bulti.executor.table;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.Raw;
import bulti.core.codec.Scalars;
import bulti.core.group.Group;
import bulti.executor.memory.Arena;
import bulti.executor.memory.ArrayPool;
import bulti.executor.memory.SampledSize;
import bulti.executor.records.Fields;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Holds a grouping's values, each known by a handle. The handle's top byte says what the rest is:
 * up to seven encoded bytes, an address in an arena, or the index of a live object.
 */
final class Values {
  private static final int MOST_INLINE = 7;
  private static final long IN_ARENA = 8;
  private static final long LIVE = 9;
  private static final long PAYLOAD = (1L << 56) - 1;

  private final Codec codec;
  private final Arena arena;
  private final SampledSize liveSize = new SampledSize();
  private final byte[] word = new byte[2 * Long.BYTES];
  private final ByteInput in = new ByteInput();
  private @Nullable Object[] live = {};
  private int liveCount;

  Values(Codec codec, ArrayPool pool) {
    this.codec = codec;
    this.arena = new Arena(pool);
  }

  void recycle() {
    arena.recycle();
  }

  long add(byte[] bytes, int from, int length) {
    return length <= MOST_INLINE
        ? (long) length << 56 | Raw.getBytes(bytes, from, length)
        : IN_ARENA << 56 | arena.add(bytes, from, length);
  }

  long add(@Nullable Object value) {
    if (liveCount == live.length) {
      live = Arrays.copyOf(live, Math.max(16, 2 * liveCount));
    }
    live[liveCount++] = value;
    liveSize.changed(live, liveCount, liveCount - 1);
    return LIVE << 56 | (liveCount - 1);
  }

  long footprint() {
    return arena.footprint() + 8L * live.length + liveSize.of(liveCount);
  }

  static boolean isLive(long handle) {
    return handle >>> 56 == LIVE;
  }

  /** As {@link Arena#touch}. */
  int touch(long handle) {
    return handle >>> 56 == IN_ARENA ? arena.touch(handle & PAYLOAD) : 0;
  }

  /** The value's bytes if it is encoded, or else a guess at its size. */
  long size(long handle) {
    return isLive(handle) ? liveSize.of(liveCount) / liveCount : open(handle).remaining();
  }

  void write(long handle, ByteOutput out) {
    if (isLive(handle)) {
      Fields.write(live[(int) handle], codec, out);
    } else {
      ByteInput bytes = open(handle);
      Fields.write(bytes.array(), bytes.position(), bytes.remaining(), out);
    }
  }

  /** Decodes the values with a range of handles, all live or all encoded. */
  Group group(long[] handles, int from, int to) {
    if (from == to) {
      return Group.EMPTY;
    }
    @Nullable Object[] values = new Object[to - from];
    for (int i = 0; i < values.length; i++) {
      values[i] = get(handles[from + i]);
    }
    return Group.of(values);
  }

  @Nullable Object get(long handle) {
    if (handle >>> 56 <= MOST_INLINE) {
      int tag = (int) handle & 0xFF;
      long whole = Scalars.unzigzag((handle & PAYLOAD) >>> 8);
      if (Scalars.isLongTag(tag)) {
        return whole;
      } else if (Scalars.isIntegerTag(tag)) {
        return (int) whole;
      }
    }
    return isLive(handle) ? live[(int) handle] : Fields.read(open(handle), codec);
  }

  private ByteInput open(long handle) {
    if (handle >>> 56 == IN_ARENA) {
      arena.open(handle & PAYLOAD, in);
    } else {
      Raw.putLong(word, 0, handle);
      in.reset(word, 0, (int) (handle >>> 56));
    }
    return in;
  }
}
