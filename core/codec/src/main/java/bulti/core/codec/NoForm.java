package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;

/** Remembers that only the {@link GeneralFormat} can write a class. */
final class NoForm extends Form {
  NoForm(Class<?> type) {
    super(type, Identity.NONE, Tags.GENERAL);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    writer.giveUp();
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    throw new DamagedDataException("No record holds a " + type.getName() + " in this form.");
  }
}
