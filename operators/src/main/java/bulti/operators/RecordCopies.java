package bulti.operators;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.closure.Immutability;
import bulti.core.function.Rethrow;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies records through their bytes. */
final class RecordCopies {
  private RecordCopies() {}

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
    return Immutability.isValueOrPair(value)
        ? value
        : codec.read(new ByteInput(encode(value, codec)));
  }
}
