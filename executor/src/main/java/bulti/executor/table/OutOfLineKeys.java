package bulti.executor.table;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.key.Keys;
import bulti.executor.memory.Arena;
import bulti.executor.memory.ArrayPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The bytes of a table's keys that are not inline: those it keeps, and those in its batch. */
final class OutOfLineKeys {
  private static final int DECODED_KEY_BYTES = 128;
  private static final int MOST_HELD_BYTES = 16 << 10;

  private final Arena arena;
  private final ByteInput stored = new ByteInput();

  /** Stored keys that had to be compared by {@code equals}, by address. */
  private final Map<Long, @Nullable Object> decoded = new HashMap<>();

  /** The program's own objects for the stored keys that came with one, by address. */
  private final Map<Long, Object> originals = new HashMap<>();

  private final ByteOutput batch = new ByteOutput(0);
  private final List<@Nullable Object> batchOriginals = new ArrayList<>();
  private @Nullable EncodedKey heldKey;
  private long decodedBytes;

  OutOfLineKeys(ArrayPool pool) {
    this.arena = new Arena(pool);
  }

  void recycle() {
    arena.recycle();
  }

  long footprint() {
    return arena.footprint() + decodedBytes;
  }

  /** Keeps the key, and returns its address. */
  long add(EncodedKey key) {
    long address = arena.add(key.bytes, key.at, key.length);
    if (key.original != null) {
      originals.put(address, key.original);
      if (key.isHashAlone()) {
        decoded.put(address, key.original);
      }
      decodedBytes += DECODED_KEY_BYTES + 2L * key.length;
    }
    return address;
  }

  int touch(long address) {
    return arena.touch(address);
  }

  /** Points {@code key} at the bytes with this address. */
  void load(long address, EncodedKey key) {
    arena.open(address, stored);
    key.pointAt(stored.array(), stored.position(), stored.remaining());
    key.original = originals.isEmpty() ? null : originals.get(address);
  }

  /** Equal keys nearly always have equal bytes, so {@code equals} runs only when hashes collide. */
  boolean matches(long address, EncodedKey key) {
    return hasBytesOf(address, key)
        || (key.isHashed() && Keys.equal(key.object(), decode(address, key)));
  }

  boolean hasBytesOf(long address, EncodedKey key) {
    arena.open(address, stored);
    int at = stored.position();
    int end = at + stored.remaining();
    return Arrays.equals(stored.array(), at, end, key.bytes, key.at, key.at + key.length)
        && !key.isHashAlone();
  }

  /**
   * Copies the key until {@link #letGo}, and returns its place for {@link #held}: its number in the
   * batch, above its offset, above its length.
   */
  long hold(EncodedKey key) {
    if (heldKey == null) {
      heldKey = key.sibling();
    }
    long place = (long) batchOriginals.size() << 56 | (long) batch.size() << 32 | key.length;
    batchOriginals.add(key.original);
    batch.write(key.bytes, key.at, key.length);
    return place;
  }

  /** The key held at this place, until the next call. */
  EncodedKey held(long place, long high) {
    EncodedKey key = Objects.requireNonNull(heldKey);
    key.high = high;
    key.pointAt(batch.array(), (int) (place >>> 32) & 0xFFFFFF, (int) place);
    key.original = batchOriginals.get((int) (place >>> 56));
    return key;
  }

  boolean holdsAny() {
    return batch.size() > 0;
  }

  boolean holdsMuch() {
    return batch.size() > MOST_HELD_BYTES;
  }

  void letGo() {
    batch.clear();
    batchOriginals.clear();
  }

  private @Nullable Object decode(long address, EncodedKey decoder) {
    Object candidate = decoded.get(address);
    if (candidate == null) {
      candidate = decoder.decode(stored.array(), stored.position(), stored.remaining());
      decoded.put(address, candidate);
      decodedBytes += DECODED_KEY_BYTES + 2L * stored.remaining();
    }
    return candidate;
  }
}
