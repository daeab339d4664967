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
  private final List<InstanceField> references = new ArrayList<>();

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
    for (InstanceField field : fields) {
      (field.type().isPrimitive() ? primitive : references).add(field);
    }
    primitives = new PrimitiveFields(primitive);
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
    countUse();
    primitives.write(value, out);
    for (InstanceField field : references) {
      writer.write(UNSAFE.getObject(value, field.offset()), out);
    }
  }

  @Override
  @Nullable Object read(GraphReader reader, ByteInput in) {
    countUse();
    Object value = Hooks.instantiate(type, constructor);
    if (identity == Identity.BEFORE_PARTS) {
      reader.made(value);
    }
    primitives.read(value, in);
    for (InstanceField field : references) {
      UNSAFE.putObject(value, field.offset(), checked(reader.read(in), field.type()));
    }
    return readResolve == null ? value : Hooks.call(readResolve, value);
  }

  private void countUse() {
    if (becomesBusy(primitives.inOrder().size() + references.size())) {
      code = FormCompiler.ofFields(this, constructor, primitives, references, readResolve);
    }
  }
}
