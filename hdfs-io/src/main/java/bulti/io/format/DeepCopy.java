package bulti.io.format;

import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.lang.reflect.Array;
import java.nio.Buffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.NullWritable;
import org.jspecify.annotations.Nullable;

/**
 * Copies the data in an object, field by field, for records such as Avro's that readers reuse and
 * that offer no way to copy them. What is no data (open files, schemas, settings) stays shared.
 */
final class DeepCopy {
  private static final ClassValue<List<InstanceField>> FIELDS =
      new ClassValue<>() {
        @Override
        protected List<InstanceField> computeValue(Class<?> type) {
          return InstanceField.allOf(type);
        }
      };

  private final IdentityHashMap<Object, Object> copies = new IdentityHashMap<>();
  private final Deque<Object> unfilled = new ArrayDeque<>();

  private DeepCopy() {}

  static Object of(Object root) {
    DeepCopy copier = new DeepCopy();
    Object copy = Objects.requireNonNull(copier.copyOf(root));
    while (!copier.unfilled.isEmpty()) {
      Object original = copier.unfilled.pop();
      copier.fill(original, Objects.requireNonNull(copier.copies.get(original)));
    }
    return copy;
  }

  private @Nullable Object copyOf(@Nullable Object original) {
    if (original == null || isShared(original)) {
      return original;
    }
    Object copy = copies.get(original);
    if (copy == null) {
      copy = allocate(original);
      copies.put(original, copy);
      unfilled.push(original);
    }
    return copy;
  }

  private void fill(Object original, Object copy) {
    if (original instanceof Object[] elements) {
      Arrays.setAll((Object[]) copy, index -> copyOf(elements[index]));
    } else if (original.getClass().isArray()) {
      System.arraycopy(original, 0, copy, 0, Array.getLength(original));
    } else {
      for (InstanceField field : FIELDS.get(original.getClass())) {
        copyField(field.type(), field.offset(), original, copy);
      }
    }
  }

  private void copyField(Class<?> type, long offset, Object from, Object to) {
    if (!type.isPrimitive()) {
      Raw.UNSAFE.putObject(to, offset, copyOf(Raw.UNSAFE.getObject(from, offset)));
    } else if (type == long.class || type == double.class) {
      Raw.UNSAFE.putLong(to, offset, Raw.UNSAFE.getLong(from, offset));
    } else if (type == int.class || type == float.class) {
      Raw.UNSAFE.putInt(to, offset, Raw.UNSAFE.getInt(from, offset));
    } else if (type == short.class || type == char.class) {
      Raw.UNSAFE.putShort(to, offset, Raw.UNSAFE.getShort(from, offset));
    } else {
      Raw.UNSAFE.putByte(to, offset, Raw.UNSAFE.getByte(from, offset));
    }
  }

  private static Object allocate(Object original) {
    Class<?> type = original.getClass();
    try {
      return type.isArray()
          ? Array.newInstance(type.getComponentType(), Array.getLength(original))
          : Raw.UNSAFE.allocateInstance(type);
    } catch (InstantiationException e) {
      throw new IllegalStateException(type + " has an instance, and yet can have none", e);
    }
  }

  private static boolean isShared(Object value) {
    Class<?> type = value.getClass();
    if (type.isArray()) {
      return Array.getLength(value) == 0;
    }
    if (type.isRecord() || type.isHidden() || value instanceof Enum<?>) {
      return true;
    }
    if (type.getClassLoader() == null || type.getName().startsWith("java.")) {
      return !(value instanceof StringBuilder
          || value instanceof java.util.Date
          || (value instanceof Buffer buffer && !buffer.isDirect())
          || (type.getPackageName().equals("java.util") && !(value instanceof Locale)));
    }
    return value instanceof AutoCloseable
        || value instanceof ClassLoader
        || value instanceof Configuration
        || value instanceof NullWritable
        || type.getName().startsWith("org.apache.avro.Schema");
  }
}
