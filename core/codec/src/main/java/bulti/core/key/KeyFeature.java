package bulti.core.key;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that a comparator may order keys by: a number or a text that is the key itself, or is
 * reached through its fields. Reading it runs no code of the user's.
 */
final class KeyFeature {
  private static final int DEEPEST = 3;
  private static final int MOST_FEATURES = 48;

  private enum Kind {
    /** A primitive field, read without a box. */
    INT_FIELD,
    LONG_FIELD,
    DOUBLE_FIELD,
    /** A {@link Number} that fits in an int. */
    INT,
    LONG,
    FRACTION,
    CHARACTER,
    BOOLEAN,
    ORDINAL,
    TEXT,
    CASELESS_TEXT,
    TEXT_LENGTH,
    BYTES
  }

  private final InstanceField[] path;

  /** What the key, and then each value along the path, must be an instance of. */
  private final Class<?>[] types;

  private final Kind kind;

  /** Where a primitive lies in the object at the path's end. */
  private final long offset;

  private KeyFeature(InstanceField[] path, Class<?> type, Kind kind, long offset) {
    this.path = path;
    this.types = new Class<?>[path.length + 1];
    for (int i = 0; i < path.length; i++) {
      types[i] = path[i].field().getDeclaringClass();
    }
    types[path.length] = type;
    this.kind = kind;
    this.offset = offset;
  }

  /** The features that some of these keys have, up to a limit. */
  static List<KeyFeature> of(List<?> keys) {
    List<KeyFeature> features = new ArrayList<>();
    collect(keys, new InstanceField[0], features);
    return features;
  }

  /** Appends the feature's bytes, or says that this key lacks it, as a null does. */
  boolean tryWrite(@Nullable Object key, ByteOutput out) {
    Object value = key;
    for (int i = 0; i < path.length; i++) {
      if (value == null || !types[i].isInstance(value)) {
        return false;
      }
      value = read(path[i], value);
    }
    if (value == null || !types[path.length].isInstance(value)) {
      return false;
    }
    write(value, out);
    return true;
  }

  @SuppressWarnings("EnumOrdinal") // It is what enums are compared by.
  private void write(Object value, ByteOutput out) {
    switch (kind) {
      case INT_FIELD ->
          OrderedBytes.writeWhole(Raw.UNSAFE.getInt(value, offset), Integer.BYTES, out);
      case LONG_FIELD ->
          OrderedBytes.writeWhole(Raw.UNSAFE.getLong(value, offset), Long.BYTES, out);
      case DOUBLE_FIELD -> OrderedBytes.writeFraction(Raw.UNSAFE.getDouble(value, offset), out);
      case INT -> OrderedBytes.writeWhole(((Number) value).intValue(), Integer.BYTES, out);
      case LONG -> OrderedBytes.writeWhole((Long) value, Long.BYTES, out);
      case FRACTION -> OrderedBytes.writeFraction(((Number) value).doubleValue(), out);
      case CHARACTER -> OrderedBytes.writeCount((Character) value, out);
      case BOOLEAN -> out.writeByte((Boolean) value ? 1 : 0);
      case ORDINAL -> OrderedBytes.writeCount(((Enum<?>) value).ordinal(), out);
      case TEXT -> OrderedBytes.writeText((String) value, out);
      case CASELESS_TEXT -> OrderedBytes.writeCaseless((String) value, out);
      case TEXT_LENGTH -> OrderedBytes.writeCount(((String) value).length(), out);
      case BYTES -> OrderedBytes.writeUnsigned((byte[]) value, out);
    }
  }

  private static void collect(List<?> values, InstanceField[] path, List<KeyFeature> features) {
    Set<Class<?>> classes = new LinkedHashSet<>();
    for (Object value : values) {
      if (value != null) {
        classes.add(value instanceof Enum<?> ? Enum.class : value.getClass());
      }
    }
    for (Class<?> type : classes) {
      List<Kind> kinds = kindsOf(type);
      for (Kind kind : kinds) {
        features.add(new KeyFeature(path, type, kind, 0));
      }
      if (kinds.isEmpty() && path.length < DEEPEST) {
        for (InstanceField field : InstanceField.allOf(type)) {
          if (features.size() < MOST_FEATURES) {
            collect(values, path, field, features);
          }
        }
      }
    }
  }

  private static void collect(
      List<?> owners, InstanceField[] path, InstanceField field, List<KeyFeature> features) {
    Class<?> owner = field.field().getDeclaringClass();
    Class<?> type = field.type();
    if (field.hasOffset() && (type == int.class || type == long.class || type == double.class)) {
      Kind kind =
          type == int.class
              ? Kind.INT_FIELD
              : type == long.class ? Kind.LONG_FIELD : Kind.DOUBLE_FIELD;
      features.add(new KeyFeature(path, owner, kind, field.offset()));
      return;
    }
    List<@Nullable Object> values = new ArrayList<>();
    for (Object each : owners) {
      if (each != null && owner.isInstance(each)) {
        values.add(read(field, each));
      }
    }
    InstanceField[] longer = Arrays.copyOf(path, path.length + 1);
    longer[path.length] = field;
    collect(values, longer, features);
  }

  private static List<Kind> kindsOf(Class<?> type) {
    if (type == String.class) {
      return List.of(Kind.TEXT, Kind.CASELESS_TEXT, Kind.TEXT_LENGTH);
    } else if (type == Integer.class || type == Short.class || type == Byte.class) {
      return List.of(Kind.INT);
    } else if (type == Long.class) {
      return List.of(Kind.LONG);
    } else if (type == Double.class || type == Float.class) {
      return List.of(Kind.FRACTION);
    } else if (type == Character.class) {
      return List.of(Kind.CHARACTER);
    } else if (type == Boolean.class) {
      return List.of(Kind.BOOLEAN);
    } else if (type == Enum.class) {
      return List.of(Kind.ORDINAL);
    }
    return type == byte[].class ? List.of(Kind.BYTES) : List.of();
  }

  /** The field's value, boxed if it is primitive. Without an offset it is reflected. */
  private static @Nullable Object read(InstanceField field, Object owner) {
    Class<?> type = field.type();
    if (!type.isPrimitive() || !field.hasOffset()) {
      return field.reference(owner);
    } else if (type == short.class) {
      return Raw.UNSAFE.getShort(owner, field.offset());
    } else if (type == byte.class) {
      return Raw.UNSAFE.getByte(owner, field.offset());
    } else if (type == char.class) {
      return Raw.UNSAFE.getChar(owner, field.offset());
    } else if (type == float.class) {
      return Raw.UNSAFE.getFloat(owner, field.offset());
    }
    return Raw.UNSAFE.getBoolean(owner, field.offset());
  }
}
