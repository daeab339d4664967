package bulti.executor.records;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.Raw;
import bulti.core.codec.Scalars;
import org.jspecify.annotations.Nullable;

/** Writes the two fields of a stored pair, key and value: each a count and that many bytes. */
public final class Fields {
  private Fields() {}

  public static void write(byte[] bytes, int from, int length, ByteOutput out) {
    out.writeCount(length);
    out.write(bytes, from, length);
  }

  /** Encodes the object in place. */
  public static void write(@Nullable Object object, Codec codec, ByteOutput out) {
    if (object instanceof Long number) {
      writeWhole(Scalars.LONG, number, out);
    } else if (object instanceof Integer number) {
      writeWhole(Scalars.INTEGER, number, out);
    } else if (object instanceof Double number) {
      writeNumber(Scalars.DOUBLE, Double.doubleToLongBits(number), Long.BYTES, out);
    } else {
      writeOther(object, codec, out);
    }
  }

  private static void writeWhole(int tag, long value, ByteOutput out) {
    long bits = Scalars.zigzag(value);
    int width = Scalars.width(bits);
    writeNumber(tag + width, bits, width, out);
  }

  private static void writeNumber(int tag, long bits, int width, ByteOutput out) {
    out.reserve(2 + Long.BYTES);
    byte[] bytes = out.array();
    int start = out.size();
    bytes[start] = (byte) (1 + width);
    bytes[start + 1] = (byte) tag;
    Raw.putLong(bytes, start + 2, bits);
    out.resize(start + 2 + width);
  }

  /** Guesses that the count takes one byte. */
  private static void writeOther(@Nullable Object object, Codec codec, ByteOutput out) {
    int start = out.size();
    out.writeByte(0);
    if (object instanceof String text) {
      Scalars.writeString(text, out);
    } else {
      codec.write(object, out);
    }
    int length = out.size() - start - 1;
    if (length < 0x80) {
      out.array()[start] = (byte) length;
    } else {
      widenCount(start, length, out);
    }
  }

  /** Decodes the object that {@code in} stands at. */
  public static @Nullable Object read(ByteInput in, Codec codec) {
    return isScalar(in.array(), in.position()) ? Scalars.read(in.readByte(), in) : codec.read(in);
  }

  public static boolean isScalar(byte[] bytes, int at) {
    return Scalars.isScalarTag(bytes[at] & 0xFF);
  }

  private static void widenCount(int start, int length, ByteOutput out) {
    int width = (Integer.SIZE - Integer.numberOfLeadingZeros(length) + 6) / 7;
    out.reserve(Integer.BYTES);
    System.arraycopy(out.array(), start + 1, out.array(), start + width, length);
    out.resize(start);
    out.writeCount(length);
    out.resize(start + width + length);
  }
}
