package bulti.core.codec;

import static bulti.core.bytes.Raw.UNSAFE;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An ordinary class: its primitive fields in one block, then its references. */
final class FieldForm extends Form {
  private final int layout;
  private final @Nullable Constructor<?> constructor;
  private final @Nullable MethodHandle readResolve;

  /** For each primitive field, its offset above the low byte and its kind in it. */
  private final int[] primitives;

  private final int primitiveBytes;
  private final long[] references;
  private final Class<?>[] referenceTypes;

  /** Without a {@code constructor}, none runs. */
  FieldForm(
      Class<?> type,
      List<InstanceField> fields,
      @Nullable Constructor<?> constructor,
      @Nullable MethodHandle readResolve) {
    super(
        type,
        readResolve != null || Kinds.areValues(fields)
            ? Identity.AFTER_PARTS
            : Identity.BEFORE_PARTS,
        Kinds.areValues(fields));
    this.layout = Kinds.layoutOf(fields);
    this.constructor = constructor;
    this.readResolve = readResolve;
    int primitiveCount = 0;
    for (InstanceField field : fields) {
      primitiveCount += field.type().isPrimitive() ? 1 : 0;
    }
    primitives = new int[primitiveCount];
    references = new long[fields.size() - primitiveCount];
    referenceTypes = new Class<?>[references.length];
    int bytes = 0;
    int nextPrimitive = 0;
    int nextReference = 0;
    for (InstanceField field : fields) {
      if (field.type().isPrimitive()) {
        int kind = Kinds.of(field.type());
        primitives[nextPrimitive++] = (int) field.offset() << 8 | kind;
        bytes += Kinds.width(kind);
      } else {
        references[nextReference] = field.offset();
        referenceTypes[nextReference++] = field.type();
      }
    }
    primitiveBytes = bytes;
  }

  @Override
  int layout() {
    return layout;
  }

  @Override
  boolean isCanonical() {
    return type == UUID.class;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    writePrimitives(value, out);
    for (long offset : references) {
      writer.write(UNSAFE.getObject(value, offset), out);
    }
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    Object value = instantiate();
    if (identity == Identity.BEFORE_PARTS) {
      reader.made(value);
    }
    readPrimitives(value, in);
    for (int i = 0; i < references.length; i++) {
      UNSAFE.putObject(value, references[i], reader.read(referenceTypes[i], in));
    }
    return readResolve == null ? value : Hooks.call(readResolve, value);
  }

  private Object instantiate() {
    try {
      return constructor == null ? UNSAFE.allocateInstance(type) : constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }

  private void writePrimitives(Object value, ByteOutput out) {
    // Each field is stored as eight bytes, of which the next overwrites what is spare.
    out.reserve(primitiveBytes + (long) Long.BYTES);
    byte[] bytes = out.array();
    int at = out.size();
    for (int primitive : primitives) {
      int offset = primitive >>> 8;
      int kind = primitive & 0xFF;
      long bits =
          switch (kind) {
            case Kinds.LONG -> UNSAFE.getLong(value, offset);
            case Kinds.INT -> UNSAFE.getInt(value, offset);
            case Kinds.DOUBLE -> Double.doubleToLongBits(UNSAFE.getDouble(value, offset));
            case Kinds.FLOAT -> Float.floatToIntBits(UNSAFE.getFloat(value, offset));
            case Kinds.BOOLEAN, Kinds.BYTE -> UNSAFE.getByte(value, offset);
            default -> UNSAFE.getShort(value, offset);
          };
      Raw.putLong(bytes, at, bits);
      at += Kinds.width(kind);
    }
    out.resize(at);
  }

  private void readPrimitives(Object value, ByteInput in) {
    byte[] bytes = in.array();
    int at = in.take(primitiveBytes);
    for (int primitive : primitives) {
      int offset = primitive >>> 8;
      int kind = primitive & 0xFF;
      switch (kind) {
        case Kinds.LONG, Kinds.DOUBLE -> UNSAFE.putLong(value, offset, Raw.getLong(bytes, at));
        case Kinds.INT, Kinds.FLOAT -> UNSAFE.putInt(value, offset, Raw.getInt(bytes, at));
        case Kinds.BOOLEAN -> UNSAFE.putBoolean(value, offset, bytes[at] != 0);
        case Kinds.BYTE -> UNSAFE.putByte(value, offset, bytes[at]);
        default -> UNSAFE.putShort(value, offset, (short) Raw.getBytes(bytes, at, Short.BYTES));
      }
      at += Kinds.width(kind);
    }
  }
}
