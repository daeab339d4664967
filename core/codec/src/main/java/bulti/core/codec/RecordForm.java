package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.key.Keys;
import bulti.core.reflect.InstanceField;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.RecordComponent;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A Java record: its components, which a reader hands to the canonical constructor. */
final class RecordForm extends Form {
  private final Constructor<?> constructor;
  private final @Nullable MethodHandle readResolve;
  private final Field[] fields;
  private final int layout;

  /** Null until a key of this class is seen, since finding out reads the class file. */
  private @Nullable Boolean canonical;

  private RecordForm(
      Constructor<?> constructor,
      List<InstanceField> components,
      @Nullable MethodHandle readResolve) {
    super(constructor.getDeclaringClass(), Identity.AFTER_PARTS, Layouts.areValues(components));
    this.constructor = constructor;
    this.readResolve = readResolve;
    layout = Layouts.hash(components);
    fields = new Field[components.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = components.get(i).field();
    }
  }

  /** Null if the record's module keeps its members closed. */
  static @Nullable RecordForm find(Class<?> type, @Nullable MethodHandle readResolve) {
    Constructor<?> constructor = canonicalConstructor(type);
    return constructor.trySetAccessible()
        ? new RecordForm(constructor, InstanceField.componentsOf(type), readResolve)
        : null;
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
    countUse();
    try {
      for (Field field : fields) {
        writer.write(field.get(value), out);
      }
    } catch (IllegalAccessException e) {
      throw Hooks.unwrap(e);
    }
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    countUse();
    @Nullable Object[] arguments = new Object[fields.length];
    for (int i = 0; i < arguments.length; i++) {
      arguments[i] = reader.read(in);
    }
    Object value = Hooks.construct(constructor, arguments);
    return readResolve == null ? value : Hooks.call(readResolve, value);
  }

  private void countUse() {
    if (becomesBusy(fields.length)) {
      code = FormCompiler.ofRecord(constructor, fields, readResolve);
    }
  }
}
