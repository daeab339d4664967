package bulti.core.bytes;

import java.util.Arrays;
import java.util.Objects;

/** A growing buffer of bytes, for one thread. */
public final class ByteOutput {
  /** The most that a buffer, and so an encoded record, can hold: just under 2 GiB. */
  public static final int LIMIT = Integer.MAX_VALUE - 64;

  private byte[] bytes;
  private int size;

  public ByteOutput(int capacity) {
    bytes = new byte[capacity];
  }

  /** An empty buffer over this array. */
  public ByteOutput(byte[] room) {
    bytes = room;
  }

  /** The backing array, until the next write. */
  public byte[] array() {
    return bytes;
  }

  public int size() {
    return size;
  }

  /** Cuts the content back, or takes in bytes put straight into reserved room. */
  public void resize(int newSize) {
    size = Objects.checkIndex(newSize, bytes.length + 1);
  }

  public void clear() {
    size = 0;
  }

  public byte[] toArray() {
    return Arrays.copyOf(bytes, size);
  }

  /** Makes room for {@code count} more bytes. */
  public void reserve(long count) {
    if (count > bytes.length - size) {
      grow(count);
    }
  }

  public void writeByte(int value) {
    reserve(1);
    bytes[size++] = (byte) value;
  }

  public void writeInt(int value) {
    reserve(Integer.BYTES);
    Raw.putInt(bytes, size, value);
    size += Integer.BYTES;
  }

  public void writeLong(long value) {
    writeLowBytes(value, Long.BYTES);
  }

  /** Writes the low {@code count} bytes (0 to 8) of {@code value}. */
  public void writeLowBytes(long value, int count) {
    reserve(Long.BYTES);
    Raw.putLong(bytes, size, value);
    size += count;
  }

  /** Writes a number that is not negative, in one byte if it is below 128. */
  public void writeCount(int count) {
    reserve(5);
    int rest = count;
    while ((rest & ~0x7F) != 0) {
      bytes[size++] = (byte) (rest | 0x80);
      rest >>>= 7;
    }
    bytes[size++] = (byte) rest;
  }

  /** Appends bytes. Like any write, it may also change the array beyond them. */
  public void write(byte[] source, int from, int count) {
    int room = Math.min(source.length - from, bytes.length - size);
    if ((from | count) >= 0 && count <= Raw.SHORT_COPY && room >= Raw.SHORT_COPY) {
      Raw.copyWords(source, from, Raw.SHORT_COPY - Long.BYTES, bytes, size);
    } else {
      reserve(count);
      System.arraycopy(source, from, bytes, size, count);
    }
    size += count;
  }

  /** Appends a whole array. */
  public void write(byte[] source) {
    int count = source.length;
    if (Raw.isShort(count) && bytes.length - size >= Raw.SHORT_COPY) {
      Raw.copyWords(source, 0, Raw.lastWord(count), bytes, size);
    } else {
      reserve(count);
      System.arraycopy(source, 0, bytes, size, count);
    }
    size += count;
  }

  private void grow(long count) {
    long needed = size + count;
    if (needed > LIMIT) {
      throw new IllegalArgumentException(
          "A record is larger than 2 GiB when serialized. Split it into several records.");
    }
    // The slack lets the few bytes that follow a large value in without doubling the buffer.
    bytes = Arrays.copyOf(bytes, (int) Math.min(LIMIT, Math.max(needed + 32, 2L * bytes.length)));
  }
}
