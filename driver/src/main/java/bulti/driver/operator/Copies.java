package bulti.driver.operator;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.codec.Codec;
import bulti.core.function.Rethrow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Copies records through their bytes. */
final class Copies {
  private Copies() {}

  /** A value that cannot be serialized is refused with an undeclared {@link IOException}. */
  static byte[] encode(@Nullable Object value, Codec codec) {
    ByteOutput out = new ByteOutput(32);
    try {
      codec.write(value, out);
    } catch (UncheckedIOException e) {
      throw Rethrow.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
    return out.toArray();
  }

  /** The value as it is now, whatever its owner does to it later. */
  static @Nullable Object snapshot(@Nullable Object value, Codec codec) {
    return isImmutable(value) ? value : codec.read(new ByteInput(encode(value, codec)));
  }

  static boolean isImmutable(@Nullable Object value) {
    if (value instanceof Tuple2<?, ?> pair) {
      return isScalar(pair._1()) && isScalar(pair._2());
    }
    return isScalar(value);
  }

  static boolean isScalar(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Integer
        || value instanceof Long
        || value instanceof Double
        || value instanceof Float
        || value instanceof Boolean
        || value instanceof Character;
  }
}
