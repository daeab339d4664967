package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.Objects;
import scala.math.BigDecimal;
import scala.math.BigInt;

/** Scala's big numbers, without the fields that they fill in when they are first needed. */
final class ScalaNumberForm extends Form {
  private static final RoundingMode[] ROUNDINGS = RoundingMode.values();

  ScalaNumberForm(Class<?> type) {
    super(type, Identity.AFTER_PARTS, false);
  }

  @Override
  @SuppressWarnings("EnumOrdinal") // They are the JDK's old constants, and never change.
  void write(Object value, GraphWriter writer, ByteOutput out) {
    if (value instanceof BigDecimal decimal) {
      writer.write(decimal.bigDecimal(), out);
      out.writeCount(decimal.mc().getPrecision());
      out.writeByte(decimal.mc().getRoundingMode().ordinal());
    } else {
      BigInt whole = (BigInt) value;
      writer.write(whole.isValidLong() ? (Object) whole.longValue() : whole.bigInteger(), out);
    }
  }

  @Override
  Object read(GraphReader reader, ByteInput in) {
    Object number = Objects.requireNonNull(reader.read(in));
    if (type == BigInt.class) {
      return number instanceof Long small ? BigInt.apply(small) : BigInt.apply((BigInteger) number);
    }
    MathContext context = new MathContext(in.readCount(), ROUNDINGS[in.readByte()]);
    return new BigDecimal(
        (java.math.BigDecimal) number,
        context.equals(MathContext.DECIMAL128) ? MathContext.DECIMAL128 : context);
  }
}
