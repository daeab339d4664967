package bulti.core.codec;

import bulti.core.reflect.InstanceField;
import java.util.List;
import java.util.Set;

/** What a field or a record's component holds, as numbers that a loop can switch on quickly. */
final class Kinds {
  static final int LONG = 0;
  static final int INT = 1;
  static final int DOUBLE = 2;
  static final int FLOAT = 3;
  static final int BOOLEAN = 4;
  static final int BYTE = 5;
  static final int SHORT = 6;
  static final int CHAR = 7;
  static final int STRING = 8;
  static final int OBJECT = 9;

  private static final List<Class<?>> TYPES =
      List.of(
          long.class,
          int.class,
          double.class,
          float.class,
          boolean.class,
          byte.class,
          short.class,
          char.class,
          String.class);
  private static final int[] WIDTHS = {8, 4, 8, 4, 1, 1, 2, 2};
  private static final Set<Class<?>> BOXES =
      Set.of(
          Long.class,
          Integer.class,
          Double.class,
          Float.class,
          Boolean.class,
          Byte.class,
          Short.class,
          Character.class);

  private Kinds() {}

  static int of(Class<?> type) {
    int kind = TYPES.indexOf(type);
    return kind < 0 ? OBJECT : kind;
  }

  /** The bytes of a primitive. */
  static int width(int kind) {
    return WIDTHS[kind];
  }

  /** Whether these fields hold only what has no identity in a record. */
  static boolean areValues(List<InstanceField> fields) {
    for (InstanceField field : fields) {
      if (of(field.type()) == OBJECT && !field.type().isEnum() && !BOXES.contains(field.type())) {
        return false;
      }
    }
    return true;
  }

  /** See {@link Form#layout}. */
  static int layoutOf(List<InstanceField> fields) {
    int hash = 0;
    for (InstanceField field : fields) {
      hash = 31 * (31 * hash + field.name().hashCode()) + field.type().getName().hashCode();
    }
    return hash;
  }
}
