package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.key.Keys;
import bulti.core.reflect.InstanceField;
import java.util.Objects;
import scala.Enumeration;

/** A value of a Scala {@code Enumeration}: the enumeration, and the value's id in it. */
final class EnumerationValueForm extends Form {
  private static final InstanceField ENUMERATION =
      InstanceField.named(Enumeration.Value.class, "$outer");

  private final boolean canonical;

  EnumerationValueForm(Class<?> type) {
    super(type, Identity.NONE, false);
    canonical = Keys.ownerOfEquals(type) == Enumeration.Value.class;
  }

  @Override
  boolean isCanonical() {
    return canonical;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    writer.write(ENUMERATION.reference(value), out);
    out.writeInt(((Enumeration.Value) value).id());
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    Object enumeration = Objects.requireNonNull(checked(reader.read(in), Enumeration.class));
    return ((Enumeration) enumeration).apply(in.readInt());
  }
}
