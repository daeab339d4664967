package bulti.core.key;

import bulti.core.reflect.ClassFile;
import bulti.core.reflect.InstanceField;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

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
   * Generated methods are final. A user's may be too, so the class file has the last word: only the
   * compiler can link a method to {@link ObjectMethods}.
   */
  static boolean hasGeneratedEquality(Class<?> type) {
    try {
      if (!Modifier.isFinal(type.getMethod("equals", Object.class).getModifiers())
          || !Modifier.isFinal(type.getMethod("hashCode").getModifiers())) {
        return false;
      }
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type + " lacks a method of Object", e);
    }
    ClassFile file = ClassFile.of(type).orElse(null);
    return file == null
        || (isGenerated(file.code(ClassFile.EQUALS))
            && isGenerated(file.code(ClassFile.HASH_CODE)));
  }

  private static boolean isGenerated(List<AbstractInsnNode> code) {
    for (AbstractInsnNode instruction : code) {
      if (instruction instanceof InvokeDynamicInsnNode call
          && call.bsm.getOwner().equals(Type.getInternalName(ObjectMethods.class))) {
        return true;
      }
    }
    return false;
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

  /** Whether a field of this type is sure to hold no enum and no array. */
  static boolean isSimple(Class<?> type) {
    return type.isPrimitive()
        || type == String.class
        || type == Long.class
        || type == Integer.class
        || type == Double.class;
  }
}
