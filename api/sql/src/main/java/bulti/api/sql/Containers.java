package bulti.api.sql;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Finds what makes a collection of the class that a field declares. */
public final class Containers {
  private static final ClassValue<Object> COMPANIONS =
      new ClassValue<>() {
        @Override
        protected Object computeValue(Class<?> type) {
          String name = type.getName().endsWith("$") ? type.getName() : type.getName() + "$";
          try {
            return Class.forName(name, true, type.getClassLoader()).getField("MODULE$").get(null);
          } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(type + " has no companion object at top level.", e);
          }
        }
      };

  private Containers() {}

  /** The Scala object of this class, or the one beside it. */
  public static Object companionOf(Class<?> type) {
    return COMPANIONS.get(type);
  }

  static Object newJavaContainer(Class<?> type) throws ReflectiveOperationException {
    if (type.isAssignableFrom(ArrayList.class)) {
      return new ArrayList<>();
    } else if (type == Set.class) {
      return new HashSet<>();
    }
    return type == Map.class ? new HashMap<>() : type.getConstructor().newInstance();
  }
}
