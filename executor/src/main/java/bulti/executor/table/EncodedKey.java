package bulti.executor.table;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.Raw;
import bulti.core.codec.Scalars;
import bulti.core.key.Keys;
import bulti.executor.records.Fields;
import bulti.executor.records.StoredPair;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The key being looked up, reused from record to record.
 *
 * <p>A canonical key of up to 15 bytes is <em>inline</em>: two longs hold its bytes and length, and
 * comparing them decides equality. For any other key the second long holds a kind and a hash. That
 * of a longer canonical key is over its bytes. A key that only {@code equals} can compare is stored
 * behind its own {@code hashCode}, since equal ones may differ in their bytes.
 */
public final class EncodedKey {
  static final int NO_BYTES = 0;

  private static final int HASHED_TAG = Scalars.LAST_OBJECT_TAG + 1;
  private static final int HASHED_PREFIX = 1 + Integer.BYTES;
  private static final int MOST_INLINE = 15;
  private static final long LONG_KIND = 0x80L << 56;
  private static final long HASHED_KIND = 0xC0L << 56;

  private final Codec codec;
  private final ByteOutput encoded = new ByteOutput(64);
  private final ByteInput in = new ByteInput();
  long low;
  long high;
  byte[] bytes = {};
  int at;
  int length;

  /** The decoded key, once {@code equals} has needed it. */
  private @Nullable Object object;

  /** The program's own object for a hashed key, where no shuffle lies between. */
  @Nullable Object original;

  private boolean encodingFailed;

  public EncodedKey(Codec codec) {
    this.codec = codec;
  }

  /** Becomes a snapshot of the object, which the user may then change. */
  public void set(@Nullable Object key) {
    if (key instanceof String text) {
      byte[] latin = Scalars.latinBytes(text);
      if (latin != null && latin.length < MOST_INLINE) {
        long first = Raw.getWord(latin, 0);
        low = (Scalars.SHORT_LATIN + latin.length) | first << 8;
        high = first >>> 56 | Raw.getWord(latin, 8) << 8 | (latin.length + 1L) << 56;
        return;
      }
    } else if (key instanceof Long number) {
      setWhole(Scalars.LONG, number);
      return;
    } else if (key instanceof Integer number) {
      setWhole(Scalars.INTEGER, number);
      return;
    }
    encode(key);
  }

  /**
   * As {@link #set(Object)}, for a key that is not shuffled. A table then hands the very object
   * back, with all that serialization would lose, and it need not be serializable unless it spills.
   */
  public void setOriginal(@Nullable Object key) {
    if (Scalars.isScalar(key) || codec.isCanonical(key)) {
      set(key);
      return;
    }
    encoded.clear();
    writeHash(key);
    if (!encodingFailed) {
      try {
        codec.write(key, encoded);
      } catch (RuntimeException e) {
        // A spill tries again, and only then is this a failure.
        encodingFailed = true;
      }
    }
    setBytes(encoded.array(), 0, encoded.size());
    original = key;
  }

  /**
   * Appends a number to a hashed key that was just set to an object. It does not count in matching,
   * so a table keeps the one that came first.
   */
  public void attach(int number) {
    encoded.writeInt(number);
    pointAt(encoded.array(), 0, encoded.size());
  }

  /** Takes off what {@link #attach} appended. */
  public int detach() {
    length -= Integer.BYTES;
    return (int) Raw.getBytes(bytes, at + length, Integer.BYTES);
  }

  /** Becomes the key of a stored pair, until the pair moves on. */
  public void set(StoredPair pair) {
    setBytes(pair.bytes(), pair.keyAt(), pair.keyLength());
  }

  /** Writes this as the key field of a pair. */
  public void writeTo(ByteOutput out) {
    if (isInline()) {
      int inlineLength = (int) (high >>> 56);
      out.reserve(1 + 2 * Long.BYTES);
      byte[] target = out.array();
      int start = out.size();
      target[start] = (byte) inlineLength;
      Raw.putLong(target, start + 1, low);
      Raw.putLong(target, start + 1 + Long.BYTES, high);
      out.resize(start + 1 + inlineLength);
    } else if (isHashAlone()) {
      encode(original);
      Fields.write(bytes, at, length, out);
    } else {
      Fields.write(bytes, at, length, out);
    }
  }

  /**
   * The original of this key if that is as it was, or else a new object. One whose hash is not the
   * one it was placed by fails the job.
   */
  public @Nullable Object decode() {
    if (isInline()) {
      int tag = (int) low & 0xFF;
      if (Scalars.isLongTag(tag)) {
        return whole();
      } else if (Scalars.isIntegerTag(tag)) {
        return (int) whole();
      }
      encoded.clear();
      encoded.writeLong(low);
      encoded.writeLong(high);
      in.reset(encoded.array(), 0, (int) (high >>> 56));
      return Fields.read(in, codec);
    }
    Object key = original != null && isOriginalIntact() ? original : decode(bytes, at, length);
    if (isHashed() && Keys.hash(key) != (int) high) {
      throw new UnstableHashException(key);
    }
    return key;
  }

  /** Whether the key is compared by {@code equals} and so depends on the user's hash. */
  public boolean isHashed() {
    return (high & HASHED_KIND) == HASHED_KIND;
  }

  /** {@link Keys#hash} of the object that this key was just set to. */
  public int hashOf(@Nullable Object key) {
    if (isHashed()) {
      return (int) high;
    }
    return isInlineText() ? inlineTextHash() : Keys.hash(key);
  }

  /** {@link Keys#hash} of this key. The commonest keys are not decoded for it. */
  public int hashOfCopy() {
    if (isHashed()) {
      return (int) high;
    } else if (isInlineText()) {
      return inlineTextHash();
    } else if (!isInline() && (bytes[at] & 0xFF) >= Scalars.SHORT_LATIN) {
      return LatinHash.of(bytes, at + 1, length - 1);
    }
    return Keys.hash(decode());
  }

  /** A hash, unrelated to the one that tables probe by, whose bits choose buckets and order. */
  public int rank() {
    return rank(low, high);
  }

  /** A quick hash, of which only the high bits are good. */
  public long digest() {
    return ((low & ~(high >> 63)) + 31 * high) * 0x9E3779B97F4A7C15L;
  }

  /** Another key, with the same codec. */
  EncodedKey sibling() {
    return new EncodedKey(codec);
  }

  /** Sets the bytes of a key that is not inline. */
  void pointAt(byte[] source, int from, int count) {
    object = null;
    original = null;
    bytes = source;
    at = from;
    length = count;
  }

  boolean isInline() {
    return high >= 0;
  }

  /** Whether this key, which is not inline, could not be encoded and is only its original. */
  boolean isHashAlone() {
    return length == HASHED_PREFIX;
  }

  /** For a key that is not inline, a hash of its bytes, or {@link #NO_BYTES}. */
  int hashOfBytes() {
    if (isHashAlone()) {
      return NO_BYTES;
    }
    long mixed =
        length < Long.BYTES ? Raw.getBytes(bytes, at, length) : hashBytes(bytes, at, length);
    return (int) (hash(mixed, 0, 0) >>> Integer.SIZE);
  }

  static int rank(long low, long high) {
    return (int) (hash(low & ~(high >> 63), high, 0x51ED270B35A3C9F1L) >>> Integer.SIZE);
  }

  /** A hash whose high bits are the good ones. */
  static long hash(long low, long high, long salt) {
    long mixed = (low ^ salt) * 0x9E3779B97F4A7C15L;
    mixed = ((mixed ^ mixed >>> 32) + high) * 0xBF58476D1CE4E5B9L;
    return (mixed ^ mixed >>> 29) * 0x94D049BB133111EBL;
  }

  /** The key, which is not inline, as an object to compare. */
  @Nullable Object object() {
    if (object == null) {
      object = isHashAlone() ? original : decode(bytes, at, length);
    }
    return object;
  }

  /** Decodes a key that is not inline. */
  @Nullable Object decode(byte[] source, int from, int count) {
    in.reset(source, source[from] == HASHED_TAG ? from + HASHED_PREFIX : from, from + count);
    return Fields.read(in, codec);
  }

  private boolean isInlineText() {
    return isInline() && (low & Scalars.SHORT_LATIN) != 0;
  }

  private int inlineTextHash() {
    return LatinHash.of(low >>> 8 | high << 56, high << 8 >>> 16, (int) (high >>> 56) - 1);
  }

  /** The value of an inline integer or long. */
  private long whole() {
    return Scalars.unzigzag(low >>> 8 | high << 56);
  }

  private void setWhole(int tag, long value) {
    long bits = Scalars.zigzag(value);
    int width = Scalars.width(bits);
    low = (tag + width) | bits << 8;
    high = bits >>> 56 | (width + 1L) << 56;
  }

  private void encode(@Nullable Object key) {
    encoded.clear();
    if (!Scalars.tryWrite(key, encoded)) {
      if (!codec.isCanonical(key)) {
        writeHash(key);
      }
      codec.write(key, encoded);
    }
    setBytes(encoded.array(), 0, encoded.size());
  }

  private void writeHash(@Nullable Object key) {
    encoded.writeByte(HASHED_TAG);
    encoded.writeInt(Keys.hash(key));
  }

  /** The program may have used the object again, for another key. */
  private boolean isOriginalIntact() {
    if (isHashAlone()) {
      return true;
    }
    encoded.clear();
    writeHash(original);
    codec.write(original, encoded);
    return Arrays.equals(encoded.array(), 0, encoded.size(), bytes, at, at + length);
  }

  private void setBytes(byte[] source, int from, int count) {
    boolean hashed = source[from] == HASHED_TAG;
    if (count <= MOST_INLINE && !hashed) {
      low = Raw.getBytes(source, from, Math.min(count, Long.BYTES));
      high =
          Raw.getBytes(source, from + Long.BYTES, Math.max(count - Long.BYTES, 0))
              | (long) count << 56;
      return;
    }
    pointAt(source, from, count);
    high =
        hashed
            ? HASHED_KIND | Raw.getBytes(source, from + 1, Integer.BYTES)
            : LONG_KIND | hashBytes(source, from, count) >>> 8;
  }

  /** Hashes more than a word of bytes; the last word overlaps the one before. */
  private static long hashBytes(byte[] source, int from, int count) {
    long mixed = count;
    int last = from + count - Long.BYTES;
    for (int word = from; word < last; word += Long.BYTES) {
      mixed = (mixed ^ Raw.getLong(source, word)) * 0x9E3779B97F4A7C15L;
      mixed ^= mixed >>> 32;
    }
    return (mixed ^ Raw.getLong(source, last)) * 0xBF58476D1CE4E5B9L;
  }
}
