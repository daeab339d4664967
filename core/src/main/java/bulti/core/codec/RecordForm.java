package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.key.Keys;
import bulti.core.reflect.InstanceField;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java record: its components, which a reader hands to the canonical constructor. */
final class RecordForm extends Form {
  private final Constructor<?> constructor;
  private final @Nullable MethodHandle readResolve;
  private final Field[] fields;
  private final int[] kinds;
  private final int layout;

  /** Null until a key of this class is seen, since finding out reads the class file. */
  private @Nullable Boolean canonical;

  private RecordForm(
      Constructor<?> constructor, List<InstanceField> components, @Nullable MethodHandle readResolve) {
    super(constructor.getDeclaringClass(), Identity.AFTER_PARTS, Kinds.areValues(components));
    this.constructor = constructor;
    this.readResolve = readResolve;
    layout = Kinds.layoutOf(components);
    Class<?>[] types = constructor.getParameterTypes();
    fields = new Field[types.length];
    kinds = new int[types.length];
    for (int i = 0; i < types.length; i++) {
      fields[i] = components.get(i).field();
      kinds[i] = Kinds.of(types[i]);
    }
  }

  /** Null if the record's module keeps its members closed. */
  static @Nullable RecordForm find(Class<?> type, @Nullable MethodHandle readResolve) {
    Constructor<?> constructor = canonicalConstructor(type);
    return constructor.trySetAccessible()
        ? new RecordForm(constructor, componentsOf(type), readResolve)
        : null;
  }

  static List<InstanceField> componentsOf(Class<?> type) {
    List<InstanceField> components = new ArrayList<>();
    for (RecordComponent component : type.getRecordComponents()) {
      components.add(InstanceField.named(type, component.getName()));
    }
    return components;
  }

  static Constructor<?> canonicalConstructor(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = components[i].getType();
    }
    try {
      return type.getDeclaredConstructor(types);
    } catch (NoSuchMethodException e) {
      throw new LinkageError(type.getName() + " has no canonical constructor", e);
    }
  }

  @Override
  int layout() {
    return layout;
  }

  @Override
  boolean isCanonical() {
    Boolean known = canonical;
    if (known == null) {
      known = isFlat() && readResolve == null && Keys.isComparedByComponents(type);
      canonical = known;
    }
    return known;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    try {
      for (int i = 0; i < fields.length; i++) {
        Field field = fields[i];
        // Whole numbers are written short, since a small key is matched without leaving its table.
        switch (kinds[i]) {
          case Kinds.LONG -> Scalars.writeLong(field.getLong(value), out);
          case Kinds.INT -> Scalars.writeInteger(field.getInt(value), out);
          case Kinds.DOUBLE -> Scalars.writeDouble(field.getDouble(value), out);
          default -> writer.write(field.get(value), out);
        }
      }
    } catch (IllegalAccessException e) {
      throw Hooks.unwrap(e);
    }
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    @Nullable Object[] arguments = new Object[fields.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = reader.read(in);
    }
    Object value = Hooks.construct(constructor, arguments);
    return readResolve == null ? value : Hooks.call(readResolve, value);
  }
}
