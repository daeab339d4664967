package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;

/** Remembers that only the {@link GeneralFormat} can write a class. */
final class NoForm extends Form {
  private final boolean kryosOwn;

  NoForm(Class<?> type) {
    this(type, false);
  }

  /** With {@code kryosOwn}, an object of the class may be one of a record's {@link KryoParts}. */
  NoForm(Class<?> type, boolean kryosOwn) {
    super(type, Identity.NONE, Tags.GENERAL);
    this.kryosOwn = kryosOwn;
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    if (kryosOwn) {
      writer.writeByKryo(value, out);
    } else {
      writer.giveUp();
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    throw new DamagedDataException("No record holds a " + type.getName() + " in this form.");
  }
}
