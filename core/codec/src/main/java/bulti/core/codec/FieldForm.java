package bulti.core.codec;

import static bulti.core.bytes.Raw.UNSAFE;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.reflect.InstanceField;
import java.lang.invoke.MethodHandle;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** An ordinary class: its primitive fields in one block, then its references. */
final class FieldForm extends Form {
  private final int layout;
  private final @Nullable Constructor<?> constructor;
  private final @Nullable MethodHandle readResolve;
  private final PrimitiveFields primitives;
  private final long[] references;
  private final Class<?>[] referenceTypes;

  /** Without a {@code constructor}, none runs. */
  FieldForm(
      Class<?> type,
      List<InstanceField> fields,
      @Nullable Constructor<?> constructor,
      @Nullable MethodHandle readResolve) {
    super(
        type,
        readResolve != null || Layouts.areValues(fields)
            ? Identity.AFTER_PARTS
            : Identity.BEFORE_PARTS,
        Layouts.areValues(fields));
    this.layout = Layouts.hash(fields);
    this.constructor = constructor;
    this.readResolve = readResolve;
    List<InstanceField> primitive = new ArrayList<>();
    List<InstanceField> other = new ArrayList<>();
    for (InstanceField field : fields) {
      (field.type().isPrimitive() ? primitive : other).add(field);
    }
    primitives = new PrimitiveFields(primitive);
    references = new long[other.size()];
    referenceTypes = new Class<?>[other.size()];
    for (int i = 0; i < references.length; i++) {
      references[i] = other.get(i).offset();
      referenceTypes[i] = other.get(i).type();
    }
  }

  @Override
  int layout() {
    return layout;
  }

  @Override
  boolean isCanonical() {
    return type == UUID.class;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    primitives.write(value, out);
    for (long offset : references) {
      Object part = UNSAFE.getObject(value, offset);
      if (part instanceof String text) {
        writer.writeString(text, out);
      } else {
        writer.write(part, out);
      }
    }
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    Object value = Hooks.instantiate(type, constructor);
    if (identity == Identity.BEFORE_PARTS) {
      reader.made(value);
    }
    primitives.read(value, in);
    for (int i = 0; i < references.length; i++) {
      UNSAFE.putObject(value, references[i], reader.read(referenceTypes[i], in));
    }
    return readResolve == null ? value : Hooks.call(readResolve, value);
  }
}
