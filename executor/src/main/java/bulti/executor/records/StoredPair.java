package bulti.executor.records;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import org.jspecify.annotations.Nullable;

/**
 * A view of one pair in a buffer. It is pointed at pair after pair, so reading allocates nothing.
 */
public final class StoredPair {
  private final ByteInput field = new ByteInput();
  private byte[] bytes = {};
  private int start;
  private int keyAt;
  private int keyLength;
  private int valueAt;
  private int valueLength;

  /** Takes the pair that {@code in}, which is not at its end, stands at. */
  public void readFrom(ByteInput in) {
    if (bytes != in.array()) {
      bytes = in.array();
    }
    start = in.position();
    keyLength = bytes[start];
    keyAt = start + 1;
    // Nearly always both counts take one byte, and one check covers the whole pair.
    if (keyLength >= 0 && keyLength < in.remaining() - 1) {
      valueLength = bytes[keyAt + keyLength];
      valueAt = keyAt + keyLength + 1;
      if (valueLength >= 0) {
        in.take(2 + keyLength + valueLength);
        return;
      }
    }
    readLong(in);
  }

  private void readLong(ByteInput in) {
    keyLength = in.readCount();
    keyAt = in.take(keyLength);
    valueLength = in.readCount();
    valueAt = in.take(valueLength);
  }

  public byte[] bytes() {
    return bytes;
  }

  public int start() {
    return start;
  }

  /** The length of both fields with their counts. */
  public int length() {
    return valueAt + valueLength - start;
  }

  public int keyAt() {
    return keyAt;
  }

  public int keyLength() {
    return keyLength;
  }

  public int valueAt() {
    return valueAt;
  }

  public int valueLength() {
    return valueLength;
  }

  public @Nullable Object key(Codec codec) {
    field.reset(bytes, keyAt, keyAt + keyLength);
    return Fields.read(field, codec);
  }

  public @Nullable Object value(Codec codec) {
    field.reset(bytes, valueAt, valueAt + valueLength);
    return Fields.read(field, codec);
  }

  public void copyTo(ByteOutput out) {
    out.write(bytes, start, length());
  }
}
