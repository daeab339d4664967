package bulti.core.codec;

import bulti.core.bytes.Raw;
import bulti.core.function.Rethrow;
import java.io.Externalizable;
import java.io.IOException;
import java.io.OptionalDataException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import org.jspecify.annotations.Nullable;
import sun.reflect.ReflectionFactory;

/** The methods and constructors through which a class takes part in its own serialization. */
final class Hooks {
  private static final ReflectionFactory FACTORY = ReflectionFactory.getReflectionFactory();

  private Hooks() {}

  /** Whether Java serialization would write or read anything but the class's fields. */
  static boolean choosesItsOwnContent(Class<?> type) {
    for (Class<?> owner = type;
        owner != null && Serializable.class.isAssignableFrom(owner);
        owner = owner.getSuperclass()) {
      for (Field field : owner.getDeclaredFields()) {
        if (field.getName().equals("serialPersistentFields")) {
          return true;
        }
      }
      if (FACTORY.writeObjectForSerialization(owner) != null
          || FACTORY.readObjectForSerialization(owner) != null) {
        return true;
      }
    }
    return Externalizable.class.isAssignableFrom(type);
  }

  /** The method that this very class declares. */
  static @Nullable MethodHandle writeObject(Class<?> owner) {
    return onStream(FACTORY.writeObjectForSerialization(owner));
  }

  /** The method that this very class declares. */
  static @Nullable MethodHandle readObject(Class<?> owner) {
    return onStream(FACTORY.readObjectForSerialization(owner));
  }

  static @Nullable MethodHandle writeReplace(Class<?> type) {
    return general(FACTORY.writeReplaceForSerialization(type));
  }

  static @Nullable MethodHandle readResolve(Class<?> type) {
    return general(FACTORY.readResolveForSerialization(type));
  }

  /**
   * The constructor that Java serialization runs, if there is one: an {@code Externalizable}'s own,
   * and otherwise only that of the first ancestor that is not {@code Serializable}.
   */
  static @Nullable Constructor<?> javasConstructor(Class<?> type) {
    return Externalizable.class.isAssignableFrom(type)
        ? FACTORY.newConstructorForExternalization(type)
        : FACTORY.newConstructorForSerialization(type);
  }

  /** The class's own constructor without parameters, whatever its access. */
  static @Nullable Constructor<?> plainConstructor(Class<?> type) {
    for (Constructor<?> constructor : type.getDeclaredConstructors()) {
      if (constructor.getParameterCount() == 0 && constructor.trySetAccessible()) {
        return constructor;
      }
    }
    return null;
  }

  /** Calls what {@link #writeReplace} or {@link #readResolve} returned. */
  static @Nullable Object call(MethodHandle hook, Object target) {
    try {
      return (Object) hook.invokeExact(target);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    } catch (Throwable e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** Calls what {@link #writeObject} or {@link #readObject} returned. */
  static void call(MethodHandle hook, Object target, Object stream) {
    try {
      hook.invokeExact(target, stream);
    } catch (Throwable e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** What a stream throws when asked for an object, with these bytes or else its end ahead. */
  static OptionalDataException noObjectAhead(int bytes) {
    OptionalDataException failure = FACTORY.newOptionalDataExceptionForSerialization(bytes == 0);
    failure.length = bytes;
    return failure;
  }

  /** Without a {@code constructor}, none runs. */
  static Object instantiate(Class<?> type, @Nullable Constructor<?> constructor) {
    try {
      return constructor == null ? Raw.UNSAFE.allocateInstance(type) : constructor.newInstance();
    } catch (ReflectiveOperationException e) {
      throw unwrap(e);
    }
  }

  static Object construct(Constructor<?> constructor, @Nullable Object... arguments) {
    try {
      return constructor.newInstance(arguments);
    } catch (ReflectiveOperationException e) {
      throw unwrap(e);
    }
  }

  /** Throws what the user's code threw. */
  static RuntimeException unwrap(ReflectiveOperationException failure) {
    Throwable cause = failure instanceof InvocationTargetException ? failure.getCause() : null;
    if (cause instanceof IOException e) {
      return new UncheckedIOException(e);
    }
    return cause == null ? new IllegalStateException(failure) : Rethrow.unchecked(cause);
  }

  private static @Nullable MethodHandle general(@Nullable MethodHandle hook) {
    return hook == null ? null : hook.asType(MethodType.genericMethodType(1));
  }

  private static @Nullable MethodHandle onStream(@Nullable MethodHandle hook) {
    return hook == null
        ? null
        : hook.asType(MethodType.methodType(void.class, Object.class, Object.class));
  }
}
