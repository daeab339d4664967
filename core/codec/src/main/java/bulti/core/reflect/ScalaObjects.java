package bulti.core.reflect;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Scala's static {@code object}s, of which each process has one. Asking loads nothing of Scala. */
public final class ScalaObjects {
  private ScalaObjects() {}

  public static boolean isObject(Class<?> type) {
    return holderOf(type) != null;
  }

  /** The one instance of a class for which {@link #isObject} holds. */
  public static Object instanceOf(Class<?> type) {
    try {
      return Objects.requireNonNull(holderOf(type)).get(null);
    } catch (IllegalAccessException e) {
      throw new LinkageError("The object " + type.getName() + " cannot be read", e);
    }
  }

  private static @Nullable Field holderOf(Class<?> type) {
    if (type.getName().endsWith("$")) {
      for (Field field : type.getFields()) {
        if (field.getName().equals("MODULE$")
            && field.getType() == type
            && Modifier.isStatic(field.getModifiers())
            && field.trySetAccessible()) {
          return field;
        }
      }
    }
    return null;
  }
}
