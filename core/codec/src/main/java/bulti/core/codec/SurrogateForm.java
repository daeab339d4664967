package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.util.Objects;

/** A class that has a {@link Surrogate}. */
final class SurrogateForm extends Form {
  private final Surrogate surrogate;

  SurrogateForm(Class<?> type, Surrogate surrogate) {
    super(type, Identity.AFTER_PARTS, false);
    this.surrogate = surrogate;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    if (HashOrder.mayVary(value)) {
      writer.noteHashOrder();
    }
    writer.write(surrogate.describe(value), out);
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    return surrogate.rebuild(Objects.requireNonNull(reader.read(in)));
  }
}
