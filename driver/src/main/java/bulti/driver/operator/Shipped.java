package bulti.driver.operator;

import bulti.core.bytes.ByteInput;
import bulti.core.codec.Codec;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value that travels in a function as a record would, so that with Kryo it need not be {@link
 * Serializable}. Each use takes its own copy. For one thread.
 */
abstract class Shipped implements Serializable {
  private static final long serialVersionUID = 1;

  static Shipped of(Call call, @Nullable Object value) {
    return Copies.isImmutable(value) ? new Constant(value) : new Encoded(call.face(), value);
  }

  abstract @Nullable Object copy();

  private static final class Constant extends Shipped {
    private static final long serialVersionUID = 1;

    private final @Nullable Object value;

    Constant(@Nullable Object value) {
      this.value = value;
    }

    @Override
    @Nullable Object copy() {
      return value;
    }
  }

  private static final class Encoded extends Shipped {
    private static final long serialVersionUID = 1;

    private final Face face;
    private final byte[] bytes;
    private transient @Nullable Codec codec;

    /** On the driver, it keeps alive the broadcasts that the bytes name. */
    @SuppressWarnings("UnusedVariable")
    private final transient @Nullable Object original;

    Encoded(Face face, @Nullable Object value) {
      this.face = face;
      this.original = value;
      this.bytes = Copies.encode(value, face.newCodec());
    }

    @Override
    @Nullable Object copy() {
      if (codec == null) {
        codec = face.newCodec();
      }
      return codec.read(new ByteInput(bytes));
    }
  }
}
