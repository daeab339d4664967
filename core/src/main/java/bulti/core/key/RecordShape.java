package bulti.core.key;

import bulti.core.reflect.InstanceField;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.nio.charset.StandardCharsets;

/** Records that may hold an enum or an array, by their components. */
final class RecordShape extends Shape {
  private final InstanceField[] components;

  private RecordShape(InstanceField[] components) {
    this.components = components;
  }

  static Shape choose(Class<?> type) {
    RecordComponent[] declared = type.getRecordComponents();
    boolean simple = true;
    for (RecordComponent component : declared) {
      simple &= isSimple(component.getType());
    }
    if (simple
        || InstanceField.declaredBy(type).size() != declared.length
        || !hasGeneratedEquality(type)) {
      return OPAQUE;
    }
    InstanceField[] components = new InstanceField[declared.length];
    for (int i = 0; i < components.length; i++) {
      components[i] = InstanceField.named(type, declared[i].getName());
    }
    return new RecordShape(components);
  }

  /**
   * Generated methods are final. A user's may be too, so the class file has the last word: only a
   * generated method calls a site that takes the record as its first argument.
   */
  static boolean hasGeneratedEquality(Class<?> type) {
    String path = type.getName().replace('.', '/');
    try (InputStream file = type.getResourceAsStream("/" + path + ".class")) {
      if (!Modifier.isFinal(type.getMethod("equals", Object.class).getModifiers())
          || !Modifier.isFinal(type.getMethod("hashCode").getModifiers())) {
        return false;
      } else if (file == null) {
        return true;
      }
      String constants = new String(file.readAllBytes(), StandardCharsets.UTF_8);
      return constants.contains("(L" + path + ";Ljava/lang/Object;)Z")
          && constants.contains("(L" + path + ";)I");
    } catch (IOException | NoSuchMethodException e) {
      throw new LinkageError("The class file of " + type.getName() + " cannot be read", e);
    }
  }

  @Override
  int hash(Object key) {
    int hash = 0;
    for (InstanceField component : components) {
      hash = 31 * hash + Keys.hash(component.reflect(key));
    }
    return hash;
  }

  @Override
  boolean equal(Object key, Object other) {
    if (key.getClass() != other.getClass()) {
      return false;
    }
    for (InstanceField component : components) {
      if (!Keys.equal(component.reflect(key), component.reflect(other))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isSimple(Class<?> type) {
    return type.isPrimitive()
        || type == String.class
        || type == Long.class
        || type == Integer.class
        || type == Double.class;
  }
}
