package bulti.core.codec;

import static bulti.core.bytes.Raw.UNSAFE;

import bulti.core.reflect.InstanceField;
import java.io.IOException;
import java.io.InvalidClassException;
import java.io.ObjectStreamClass;
import java.io.ObjectStreamField;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field of a class's serialized form.
 *
 * @param offset where an instance keeps it, or {@link #UNBOUND}
 */
record SerialField(String name, Class<?> type, char code, long offset) {
  /** For one that {@code serialPersistentFields} names and no instance has. */
  static final long UNBOUND = -1;

  /** The fields that this very class adds to its serialized form, in Java's order. */
  static List<SerialField> declaredBy(Class<?> owner) {
    List<InstanceField> real = InstanceField.declaredBy(owner);
    List<SerialField> fields = new ArrayList<>();
    for (ObjectStreamField field : describe(owner, real)) {
      long offset = UNBOUND;
      for (InstanceField candidate : real) {
        if (candidate.name().equals(field.getName()) && candidate.type() == field.getType()) {
          offset = candidate.offset();
        }
      }
      fields.add(new SerialField(field.getName(), field.getType(), field.getTypeCode(), offset));
    }
    return fields;
  }

  /** The place of the field that a hook asks for. {@code Object} stands for any reference. */
  static int indexOf(List<SerialField> fields, String name, @Nullable Class<?> type) {
    for (int i = 0; i < fields.size(); i++) {
      SerialField field = fields.get(i);
      if (field.name.equals(name)
          && (type == null || type == (field.type.isPrimitive() ? field.type : Object.class))) {
        return i;
      }
    }
    throw new IllegalArgumentException("no such field " + name + " with type " + type);
  }

  @Nullable Object get(Object owner) throws InvalidClassException {
    if (offset == UNBOUND) {
      throw new InvalidClassException(owner.getClass().getName(), "it has no field " + name);
    }
    return switch (code) {
      case 'Z' -> UNSAFE.getBoolean(owner, offset);
      case 'B' -> UNSAFE.getByte(owner, offset);
      case 'C' -> UNSAFE.getChar(owner, offset);
      case 'S' -> UNSAFE.getShort(owner, offset);
      case 'I' -> UNSAFE.getInt(owner, offset);
      case 'J' -> UNSAFE.getLong(owner, offset);
      case 'F' -> UNSAFE.getFloat(owner, offset);
      case 'D' -> UNSAFE.getDouble(owner, offset);
      default -> UNSAFE.getObject(owner, offset);
    };
  }

  void set(Object owner, @Nullable Object value) {
    if (offset == UNBOUND) {
      return;
    } else if (value == null || !type.isPrimitive()) {
      UNSAFE.putObject(owner, offset, type.cast(value));
      return;
    }
    switch (code) {
      case 'Z' -> UNSAFE.putBoolean(owner, offset, (Boolean) value);
      case 'B' -> UNSAFE.putByte(owner, offset, (Byte) value);
      case 'C' -> UNSAFE.putChar(owner, offset, (Character) value);
      case 'S' -> UNSAFE.putShort(owner, offset, (Short) value);
      case 'I' -> UNSAFE.putInt(owner, offset, (Integer) value);
      case 'J' -> UNSAFE.putLong(owner, offset, (Long) value);
      case 'F' -> UNSAFE.putFloat(owner, offset, (Float) value);
      default -> UNSAFE.putDouble(owner, offset, (Double) value);
    }
  }

  /** Null stands for a primitive's zero too. */
  void write(@Nullable Object value, HookOutput out) throws IOException {
    Number number = value instanceof Number given ? given : Integer.valueOf(0);
    switch (code) {
      case 'Z' -> out.writeBoolean(value instanceof Boolean flag && flag);
      case 'B' -> out.writeByte(number.byteValue());
      case 'C' -> out.writeChar(value instanceof Character letter ? letter : 0);
      case 'S' -> out.writeShort(number.shortValue());
      case 'I' -> out.writeInt(number.intValue());
      case 'J' -> out.writeLong(number.longValue());
      case 'F' -> out.writeFloat(number.floatValue());
      case 'D' -> out.writeDouble(number.doubleValue());
      default -> out.writeField(value);
    }
  }

  @Nullable Object read(HookInput in) throws IOException {
    return switch (code) {
      case 'Z' -> in.readBoolean();
      case 'B' -> in.readByte();
      case 'C' -> in.readChar();
      case 'S' -> in.readShort();
      case 'I' -> in.readInt();
      case 'J' -> in.readLong();
      case 'F' -> in.readFloat();
      case 'D' -> in.readDouble();
      default -> in.readObjectOverride();
    };
  }

  private static List<ObjectStreamField> describe(Class<?> owner, List<InstanceField> real) {
    if (Serializable.class.isAssignableFrom(owner)) {
      return List.of(ObjectStreamClass.lookup(owner).getFields());
    }
    return real.stream()
        .filter(field -> !field.isTransient())
        .map(field -> new ObjectStreamField(field.name(), field.type()))
        .sorted()
        .toList();
  }
}
