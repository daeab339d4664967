package bulti.core.codec;

import bulti.core.bytes.ByteOutput;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Writes and reads one class of Hadoop's {@code Writable}s, without depending on Hadoop. */
final class WritableMethods {
  private static final ClassValue<Optional<WritableMethods>> BY_CLASS =
      new ClassValue<>() {
        @Override
        protected Optional<WritableMethods> computeValue(Class<?> type) {
          Class<?> writable = Ancestors.named(type, "org.apache.hadoop.io.Writable");
          Constructor<?> constructor = writable == null ? null : Hooks.plainConstructor(type);
          return writable == null || constructor == null
              ? Optional.empty()
              : Optional.of(new WritableMethods(writable, constructor));
        }
      };

  private final Constructor<?> constructor;
  private final Method write;
  private final Method readFields;

  /** The one {@code NullWritable}, for that class. */
  private final @Nullable Object constant;

  private WritableMethods(Class<?> writable, Constructor<?> constructor) {
    this.constructor = constructor;
    Class<?> type = constructor.getDeclaringClass();
    try {
      write = writable.getMethod("write", DataOutput.class);
      readFields = writable.getMethod("readFields", DataInput.class);
      constant =
          type.getName().equals("org.apache.hadoop.io.NullWritable")
              ? type.getMethod("get").invoke(null)
              : null;
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
    write.setAccessible(true);
    readFields.setAccessible(true);
  }

  /** Whether this is a {@code Writable} with the constructor that a reader needs. */
  static boolean covers(Class<?> type) {
    return BY_CLASS.get(type).isPresent();
  }

  static WritableMethods of(Class<?> type) {
    return BY_CLASS.get(type).orElseThrow();
  }

  /** What Java serialization should write for an object: a box, if it is only a Writable. */
  static Object serializable(Object part) {
    if (part instanceof Serializable || !covers(part.getClass())) {
      return part;
    }
    ByteOutput content = new ByteOutput(32);
    of(part.getClass()).write(part, content);
    return new WritableBox(part.getClass(), content.toArray());
  }

  void write(Object value, ByteOutput out) {
    try {
      write.invoke(value, new DataOutputStream(new OutputBridge(out)));
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }

  Object read(byte[] bytes, int from, int count) {
    if (constant != null) {
      return constant;
    }
    try {
      Object value = constructor.newInstance();
      readFields.invoke(value, new DataInputStream(new InputBridge().redirect(bytes, from, count)));
      return value;
    } catch (ReflectiveOperationException e) {
      throw Hooks.unwrap(e);
    }
  }
}
