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

  /** Writes a whole record if it is a pair of scalars, and says whether it was. */
  static boolean tryWriteScalars(Object record, ByteOutput out) {
    Tuple2<?, ?> pair = (Tuple2<?, ?>) record;
    if (!Scalars.isScalar(pair._2()) || !Scalars.isScalar(pair._1())) {
      return false;
    }
    out.writeByte(Tags.SCALAR_PAIR);
    return Scalars.tryWrite(pair._1(), out) && Scalars.tryWrite(pair._2(), out);
  }

  static Object readScalars(ByteInput in) {
    Object first = Scalars.read(in.readByte(), in);
    Object second = Scalars.read(in.readByte(), in);
    return new Tuple2<>(first, second);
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
