package bulti.core.codec;

import bulti.core.function.Rethrow;
import java.io.IOException;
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

  /** Whether this very class has Java serialization write anything but its fields. */
  static boolean choosesItsOwnContent(Class<?> owner) {
    for (Field field : owner.getDeclaredFields()) {
      if (field.getName().equals("serialPersistentFields")) {
        return true;
      }
    }
    return FACTORY.writeObjectForSerialization(owner) != null
        || FACTORY.readObjectForSerialization(owner) != null;
  }

  static @Nullable MethodHandle writeReplace(Class<?> type) {
    return general(FACTORY.writeReplaceForSerialization(type));
  }

  static @Nullable MethodHandle readResolve(Class<?> type) {
    return general(FACTORY.readResolveForSerialization(type));
  }

  /** Makes a {@code type} by running only the constructor of its first unserializable ancestor. */
  static @Nullable Constructor<?> superclassConstructor(Class<?> type) {
    return FACTORY.newConstructorForSerialization(type);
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
}
