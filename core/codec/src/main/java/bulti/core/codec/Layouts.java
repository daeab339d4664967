package bulti.core.codec;

import bulti.core.closure.Immutability;
import bulti.core.reflect.InstanceField;
import java.util.List;

/** What can be told about a class from its fields. */
final class Layouts {

  private Layouts() {}

  /** Whether these fields hold only what has no identity in a record. */
  static boolean areValues(List<InstanceField> fields) {
    for (InstanceField field : fields) {
      Class<?> type = field.type();
      if (!type.isPrimitive() && !type.isEnum() && !Immutability.isValue(type)) {
        return false;
      }
    }
    return true;
  }

  /** See {@link Form#layout}. */
  static int hash(List<InstanceField> fields) {
    int hash = 0;
    for (InstanceField field : fields) {
      hash = 31 * (31 * hash + field.name().hashCode()) + field.type().getName().hashCode();
    }
    return hash;
  }
}
