package bulti.core.codec;

import bulti.core.closure.ResolvingInput;
import java.io.Externalizable;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Takes a class through the steps of Java serialization, but leaves the objects that it holds to
 * another format. So they are written fast, and under Kryo need not be {@code Serializable}.
 */
final class SerialClass {
  /** What one class of the hierarchy adds. */
  private record Level(
      Class<?> owner,
      List<SerialField> fields,
      @Nullable MethodHandle writeObject,
      @Nullable MethodHandle readObject) {}

  private final Class<?> type;
  private final @Nullable Constructor<?> constructor;
  private final List<Level> levels = new ArrayList<>();

  /**
   * @param constructor null if none is to run
   * @param allAncestors whether those that are not {@code Serializable} have their fields copied
   */
  SerialClass(Class<?> type, @Nullable Constructor<?> constructor, boolean allAncestors) {
    this.type = type;
    this.constructor = constructor;
    if (Externalizable.class.isAssignableFrom(type)) {
      return;
    }
    for (Class<?> owner = type;
        owner != null && (allAncestors || Serializable.class.isAssignableFrom(owner));
        owner = owner.getSuperclass()) {
      Level level =
          new Level(
              owner,
              SerialField.declaredBy(owner),
              Hooks.writeObject(owner),
              Hooks.readObject(owner));
      if (!level.fields.isEmpty() || level.writeObject != null || level.readObject != null) {
        levels.add(0, level);
      }
    }
  }

  /** See {@link Form#layout}. */
  int layout() {
    int hash = 0;
    for (Level level : levels) {
      for (SerialField field : level.fields) {
        hash = 31 * (31 * hash + field.name().hashCode()) + field.type().getName().hashCode();
      }
    }
    return hash;
  }

  void write(Object value, PartWriter target) {
    try {
      HookOutput out = new HookOutput(target, value);
      if (value instanceof Externalizable external) {
        external.writeExternal(out);
        out.end();
      }
      for (Level level : levels) {
        out.begin(level.fields);
        if (level.writeObject == null) {
          out.defaultWriteObject();
        } else {
          Hooks.call(level.writeObject, value, out);
        }
        out.end();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The object before any {@code readResolve}. */
  Object read(PartReader source) {
    Object value = Hooks.instantiate(type, constructor);
    source.made(value);
    try {
      HookInput in = new HookInput(source, value);
      if (value instanceof Externalizable external) {
        external.readExternal(in);
        in.end();
      }
      for (Level level : levels) {
        in.begin(level.owner, level.fields);
        if (level.readObject == null) {
          in.defaultReadObject();
        } else {
          Hooks.call(level.readObject, value, in);
        }
        in.end();
      }
      return value;
    } catch (ClassNotFoundException e) {
      IOException explained = ResolvingInput.explainMissing(e);
      throw new UncheckedIOException(explained.getMessage(), explained);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
