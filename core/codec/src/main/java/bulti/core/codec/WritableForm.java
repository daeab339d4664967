package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;

/** A Hadoop {@code Writable}, as it writes itself. */
final class WritableForm extends Form {
  private final WritableMethods writables;

  WritableForm(Class<?> type) {
    super(type, Identity.AFTER_PARTS, true);
    writables = WritableMethods.of(type);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    int envelope = Envelope.begin(out);
    writables.write(value, out);
    Envelope.seal(out, envelope, number());
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    int count = Envelope.open(in, number());
    return writables.read(in.array(), in.take(count), count);
  }
}
