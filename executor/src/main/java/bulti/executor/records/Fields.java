package bulti.executor.records;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.codec.Scalars;
import org.jspecify.annotations.Nullable;

/** Writes the two fields of a stored pair, key and value: each a count and that many bytes. */
public final class Fields {
  private Fields() {}

  public static void write(byte[] bytes, int from, int length, ByteOutput out) {
    out.writeCount(length);
    out.write(bytes, from, length);
  }

  /** Encodes the object in place, guessing that its count takes one byte. */
  public static void write(@Nullable Object object, Codec codec, ByteOutput out) {
    int start = out.size();
    out.writeByte(0);
    if (!Scalars.tryWrite(object, out)) {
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
