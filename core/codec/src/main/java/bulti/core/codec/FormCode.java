package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import org.jspecify.annotations.Nullable;

/**
 * What writes and reads a {@link Form}'s content: the form itself, or a class that {@link
 * FormCompiler} made of it. Such a class has no branches, and calls the static methods here.
 */
abstract class FormCode {
  abstract void write(Object value, GraphWriter writer, ByteOutput out);

  abstract @Nullable Object read(GraphReader reader, ByteInput in);

  /** Appends bytes that are yet to be filled in, and returns their offset for {@code Unsafe}. */
  static long writeBlock(int count, ByteOutput out) {
    out.reserve(count);
    int start = out.size();
    out.resize(start + count);
    return Raw.BYTES + start;
  }

  /** Steps over bytes, and returns their offset for {@code Unsafe}. */
  static long readBlock(int count, ByteInput in) {
    return Raw.BYTES + in.take(count);
  }

  static boolean isSet(byte flag) {
    return flag != 0;
  }

  static void writeLong(long value, GraphWriter writer, ByteOutput out) {
    Scalars.writeLong(value, out);
  }

  static long readLong(GraphReader reader, ByteInput in) {
    int tag = in.readByte();
    return Scalars.readLong(expect(Scalars.isLongTag(tag), tag), in);
  }

  static void writeInt(int value, GraphWriter writer, ByteOutput out) {
    Scalars.writeInteger(value, out);
  }

  static int readInt(GraphReader reader, ByteInput in) {
    int tag = in.readByte();
    return Scalars.readInteger(expect(Scalars.isIntegerTag(tag), tag), in);
  }

  static void writeDouble(double value, GraphWriter writer, ByteOutput out) {
    Scalars.writeDouble(value, out);
  }

  static double readDouble(GraphReader reader, ByteInput in) {
    int tag = in.readByte();
    expect(tag == Scalars.DOUBLE, tag);
    return Double.longBitsToDouble(in.readLong());
  }

  static void writeBox(@Nullable Object value, GraphWriter writer, ByteOutput out) {
    Scalars.tryWrite(value, out);
  }

  static @Nullable Object readBox(GraphReader reader, ByteInput in) {
    return Scalars.read(in.readByte(), in);
  }

  static void writeString(@Nullable Object value, GraphWriter writer, ByteOutput out) {
    if (value == null) {
      out.writeByte(Scalars.NULL);
    } else {
      writer.writeString((String) value, out);
    }
  }

  static @Nullable Object readString(GraphReader reader, ByteInput in) {
    return reader.readString(in);
  }

  static void writeEnum(@Nullable Object value, GraphWriter writer, ByteOutput out) {
    if (value == null) {
      out.writeByte(Scalars.NULL);
    } else {
      writer.writeEnum(value, out);
    }
  }

  static @Nullable Object readEnum(GraphReader reader, ByteInput in) {
    return reader.readEnum(in);
  }

  static void writePart(@Nullable Object value, GraphWriter writer, ByteOutput out) {
    writer.write(value, out);
  }

  static @Nullable Object readPart(GraphReader reader, ByteInput in) {
    return reader.read(in);
  }

  /** Returns a part that is null or of this type, and refuses any other. */
  static @Nullable Object checked(@Nullable Object part, Class<?> type) {
    if (part != null && part.getClass() != type && !type.isInstance(part)) {
      throw misplaced(part, type);
    }
    return part;
  }

  private static DamagedDataException misplaced(Object part, Class<?> type) {
    return new DamagedDataException(
        "A " + part.getClass().getName() + " is where a " + type.getName() + " belongs.");
  }

  private static int expect(boolean fits, int tag) {
    if (!fits) {
      throw new DamagedDataException("A record's number has the tag " + tag + ".");
    }
    return tag;
  }
}
