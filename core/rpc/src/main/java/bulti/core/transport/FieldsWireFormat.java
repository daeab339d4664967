package bulti.core.transport;

import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.io.Serializable;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Writes one of Bulti's own records, or plain serializable classes, field by field. */
final class FieldsWireFormat implements WireFormat {
  private static final Set<String> HOOKS =
      Set.of("writeObject", "readObject", "writeReplace", "readResolve", "writeExternal");

  private final Class<?> type;
  private final Field[] fields;
  private final WireFormat[] forms;
  private final @Nullable Constructor<?> canonical;

  static boolean suits(Class<?> type) {
    if (!type.getName().startsWith("bulti.")) {
      return false;
    }
    return type.isRecord()
        || (Modifier.isFinal(type.getModifiers())
            && type.getSuperclass() == Object.class
            && Serializable.class.isAssignableFrom(type)
            && Arrays.stream(type.getDeclaredMethods())
                .map(Method::getName)
                .noneMatch(HOOKS::contains));
  }

  FieldsWireFormat(Class<?> type, Set<Class<?>> enclosing) {
    this.type = type;
    try {
      fields = type.isRecord() ? components(type) : serialFields(type);
      Class<?>[] types = new Class<?>[fields.length];
      forms = new WireFormat[fields.length];
      for (int i = 0; i < fields.length; i++) {
        fields[i].setAccessible(true);
        types[i] = fields[i].getType();
        forms[i] = WireFormats.of(fields[i].getGenericType(), enclosing);
      }
      canonical = type.isRecord() ? type.getDeclaredConstructor(types) : null;
      if (canonical != null) {
        canonical.setAccessible(true);
      }
    } catch (ReflectiveOperationException e) {
      throw new IllegalArgumentException(type + " cannot be sent.", e);
    }
  }

  private static Field[] components(Class<?> type) {
    return InstanceField.componentsOf(type).stream()
        .map(InstanceField::field)
        .toArray(Field[]::new);
  }

  private static Field[] serialFields(Class<?> type) {
    return Arrays.stream(type.getDeclaredFields())
        .filter(field -> (field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0)
        .sorted(Comparator.comparing(Field::getName))
        .toArray(Field[]::new);
  }

  @Override
  public void write(@Nullable Object value, MessageOutput out) {
    try {
      for (int i = 0; i < fields.length; i++) {
        forms[i].write(fields[i].get(value), out);
      }
    } catch (IllegalAccessException e) {
      throw new IllegalArgumentException(type + " cannot be sent.", e);
    }
  }

  @Override
  public Object read(MessageInput in) {
    @Nullable Object[] values = new Object[fields.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = forms[i].read(in);
    }
    try {
      if (canonical != null) {
        return canonical.newInstance(values);
      }
      Object made = Raw.UNSAFE.allocateInstance(type);
      for (int i = 0; i < values.length; i++) {
        fields[i].set(made, values[i]);
      }
      return made;
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      throw new DamagedDataException("A message holds no valid " + type.getSimpleName() + ".", e);
    }
  }
}
