package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import scala.Tuple2;

/** A plain {@code Tuple2}, which most records are. */
final class PairForm extends Form {
  static final PairForm INSTANCE = new PairForm();

  private static final long FIRST = InstanceField.named(Tuple2.class, "_1").offset();
  private static final long SECOND = InstanceField.named(Tuple2.class, "_2").offset();

  private PairForm() {
    super(Tuple2.class, Identity.BEFORE_PARTS, Tags.PAIR);
  }

  @Override
  void write(Object value, GraphWriter writer, ByteOutput out) {
    Tuple2<?, ?> pair = (Tuple2<?, ?>) value;
    writer.write(pair._1(), out);
    writer.write(pair._2(), out);
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    Object pair = new Tuple2<>(null, null);
    reader.made(pair);
    Raw.UNSAFE.putObject(pair, FIRST, reader.read(in));
    Raw.UNSAFE.putObject(pair, SECOND, reader.read(in));
    return pair;
  }
}
