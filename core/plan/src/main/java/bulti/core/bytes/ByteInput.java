package bulti.core.bytes;

import java.util.Objects;

/** A checked cursor over a range of bytes, for one thread. */
public final class ByteInput {
  private static final byte[] NOTHING = {};

  private byte[] bytes = NOTHING;
  private int position;
  private int limit;

  public ByteInput() {}

  public ByteInput(byte[] bytes) {
    this.bytes = bytes;
    this.limit = bytes.length;
  }

  /** Points this cursor at other bytes. */
  public void reset(byte[] source, int from, int to) {
    Objects.checkFromToIndex(from, to, source.length);
    bytes = source;
    position = from;
    limit = to;
  }

  public byte[] array() {
    return bytes;
  }

  public int position() {
    return position;
  }

  public int remaining() {
    return limit - position;
  }

  /** Steps over {@code count} bytes and returns where in {@link #array} they begin. */
  public int take(long count) {
    if (count < 0 || count > limit - position) {
      throw cutShort(count);
    }
    int start = position;
    position += (int) count;
    return start;
  }

  /** The next byte, from 0 to 255. */
  public int readByte() {
    return bytes[take(1)] & 0xFF;
  }

  public int readInt() {
    return Raw.getInt(bytes, take(Integer.BYTES));
  }

  public long readLong() {
    return Raw.getLong(bytes, take(Long.BYTES));
  }

  /** Reads what {@link ByteOutput#writeLowBytes} wrote. */
  public long readLowBytes(int count) {
    return Raw.getBytes(bytes, take(count), count);
  }

  /** Reads what {@link ByteOutput#writeCount} wrote. */
  public int readCount() {
    int first = readByte();
    return first < 0x80 ? first : readLongCount(first);
  }

  private int readLongCount(int first) {
    long count = first & 0x7F;
    for (int shift = 7; shift < 35; shift += 7) {
      int next = readByte();
      count |= (next & 0x7FL) << shift;
      if (next < 0x80 && count <= Integer.MAX_VALUE) {
        return (int) count;
      }
    }
    throw new DamagedDataException("A length is out of range.");
  }

  private DamagedDataException cutShort(long count) {
    return new DamagedDataException(count + " bytes are needed where " + remaining() + " remain.");
  }
}
