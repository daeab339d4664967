package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.function.Rethrow;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import org.jspecify.annotations.Nullable;

/**
 * A {@link RecordForm}'s work as two method handles, each of which the JVM compiles into straight
 * code with no reflection, no array of arguments and no boxes.
 */
final class RecordHandles {
  private static final MethodType WRITE =
      MethodType.methodType(void.class, Object.class, GraphWriter.class, ByteOutput.class);
  private static final MethodType READ =
      MethodType.methodType(Object.class, GraphReader.class, ByteInput.class);

  private final MethodHandle write;
  private final MethodHandle read;

  RecordHandles(Constructor<?> constructor, Field[] fields) throws ReflectiveOperationException {
    MethodHandles.Lookup lookup = MethodHandles.lookup();
    MethodHandle writeRest = MethodHandles.empty(WRITE);
    MethodHandle readRest =
        MethodHandles.dropArguments(
            lookup.unreflectConstructor(constructor), fields.length, READ.parameterList());
    // Each step goes in front of those that are there.
    for (int i = fields.length - 1; i >= 0; i--) {
      Class<?> type = fields[i].getType();
      Class<?> carried =
          type == long.class || type == int.class || type == double.class ? type : Object.class;
      String name =
          carried == Object.class
              ? "Part"
              : carried == long.class ? "Long" : carried == int.class ? "Int" : "Double";
      MethodHandle get =
          lookup.unreflectGetter(fields[i]).asType(MethodType.methodType(carried, Object.class));
      MethodHandle writeOne =
          lookup.findStatic(
              RecordHandles.class, "write" + name, WRITE.changeParameterType(0, carried));
      MethodHandle readOne =
          lookup.findStatic(RecordHandles.class, "read" + name, READ.changeReturnType(carried));
      writeRest =
          MethodHandles.foldArguments(writeRest, MethodHandles.filterArguments(writeOne, 0, get));
      readRest =
          MethodHandles.foldArguments(readRest, i, readOne.asType(READ.changeReturnType(type)));
    }
    write = writeRest;
    read = readRest.asType(READ);
  }

  void write(Object value, GraphWriter writer, ByteOutput out) {
    try {
      write.invokeExact(value, writer, out);
    } catch (Throwable e) {
      throw Rethrow.unchecked(e);
    }
  }

  Object read(GraphReader reader, ByteInput in) {
    try {
      return (Object) read.invokeExact(reader, in);
    } catch (Throwable e) {
      throw Rethrow.unchecked(e);
    }
  }

  static void writeLong(long value, GraphWriter writer, ByteOutput out) {
    Scalars.writeLong(value, out);
  }

  static void writeInt(int value, GraphWriter writer, ByteOutput out) {
    Scalars.writeInteger(value, out);
  }

  static void writeDouble(double value, GraphWriter writer, ByteOutput out) {
    Scalars.writeDouble(value, out);
  }

  static void writePart(@Nullable Object value, GraphWriter writer, ByteOutput out) {
    writer.write(value, out);
  }

  static long readLong(GraphReader reader, ByteInput in) {
    int tag = in.readByte();
    return Scalars.readLong(expect(Scalars.isLongTag(tag), tag), in);
  }

  static int readInt(GraphReader reader, ByteInput in) {
    int tag = in.readByte();
    return Scalars.readInteger(expect(Scalars.isIntegerTag(tag), tag), in);
  }

  static double readDouble(GraphReader reader, ByteInput in) {
    int tag = in.readByte();
    expect(tag == Scalars.DOUBLE, tag);
    return Double.longBitsToDouble(in.readLong());
  }

  static @Nullable Object readPart(GraphReader reader, ByteInput in) {
    return reader.read(in);
  }

  private static int expect(boolean fits, int tag) {
    if (!fits) {
      throw new DamagedDataException("A record's number has the tag " + tag + ".");
    }
    return tag;
  }
}
