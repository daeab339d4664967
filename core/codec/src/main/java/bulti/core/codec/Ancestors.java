package bulti.core.codec;

import org.jspecify.annotations.Nullable;

/** Recognises a library's types by name, so that asking loads nothing. */
final class Ancestors {
  private Ancestors() {}

  /** The class or interface with this name that {@code type} is or extends. */
  static @Nullable Class<?> named(Class<?> type, String name) {
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      if (owner.getName().equals(name)) {
        return owner;
      }
      for (Class<?> implemented : owner.getInterfaces()) {
        Class<?> found = named(implemented, name);
        if (found != null) {
          return found;
        }
      }
    }
    return null;
  }
}
