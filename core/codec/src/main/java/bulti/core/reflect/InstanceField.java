package bulti.core.reflect;

import bulti.core.bytes.Raw;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field that every instance of a class has. */
public final class InstanceField {
  private static final long NO_OFFSET = -1;

  private final Field field;
  private final long offset;

  private InstanceField(Field field) {
    this.field = field;
    Class<?> owner = field.getDeclaringClass();
    // Unsafe refuses records and lambdas, and reflection refuses the JDK's classes.
    if (owner.isRecord() || owner.isHidden()) {
      offset = NO_OFFSET;
    } else {
      offset = Raw.UNSAFE.objectFieldOffset(field);
    }
  }

  /** The readable fields of a class and its superclasses, the class's own first. */
  public static List<InstanceField> allOf(Class<?> type) {
    List<InstanceField> fields = new ArrayList<>();
    for (Class<?> owner = type; owner != null; owner = owner.getSuperclass()) {
      fields.addAll(declaredBy(owner));
    }
    return fields;
  }

  /** The readable fields that this very class declares. */
  public static List<InstanceField> declaredBy(Class<?> owner) {
    List<InstanceField> fields = new ArrayList<>();
    boolean reflective = owner.isRecord() || owner.isHidden();
    for (Field field : owner.getDeclaredFields()) {
      if (!Modifier.isStatic(field.getModifiers()) && (!reflective || field.trySetAccessible())) {
        fields.add(new InstanceField(field));
      }
    }
    return fields;
  }

  /** A record's fields, in the order of its components. */
  public static List<InstanceField> componentsOf(Class<?> type) {
    List<InstanceField> components = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      components.add(named(type, component.getName()));
    }
    return components;
  }

  /** A field that the class is known to declare. */
  public static InstanceField named(Class<?> owner, String name) {
    for (InstanceField field : declaredBy(owner)) {
      if (field.name().equals(name)) {
        return field;
      }
    }
    throw new LinkageError(owner.getName() + " has no readable field " + name);
  }

  public Field field() {
    return field;
  }

  public String name() {
    return field.getName();
  }

  public Class<?> type() {
    return field.getType();
  }

  public boolean isTransient() {
    return Modifier.isTransient(field.getModifiers());
  }

  public boolean isFinal() {
    return Modifier.isFinal(field.getModifiers());
  }

  public boolean hasOffset() {
    return offset != NO_OFFSET;
  }

  /** Where {@code Unsafe} finds the field. A record's or a lambda's has no such place. */
  public long offset() {
    if (offset == NO_OFFSET) {
      throw new IllegalStateException(field + " has no offset");
    }
    return offset;
  }

  /** The value of a field that is not primitive, in an instance of the declaring class. */
  public @Nullable Object reference(Object owner) {
    return offset == NO_OFFSET ? reflect(owner) : Raw.UNSAFE.getObject(owner, offset);
  }

  /** The value of a record's or a lambda's field, boxed if it is primitive. */
  public @Nullable Object reflect(Object owner) {
    try {
      return field.get(owner);
    } catch (IllegalAccessException e) {
      throw new LinkageError(field + " cannot be read", e);
    }
  }
}
