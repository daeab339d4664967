package bulti.operators;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.Codec;
import bulti.core.closure.Immutability;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value that travels in a function as a record would, so that with Kryo it need not be {@link
 * Serializable}. Each use takes its own copy. For one thread.
 */
abstract class ShippedValue implements Serializable {
  private static final long serialVersionUID = 1;

  static ShippedValue of(ApiCall call, @Nullable Object value) {
    return Immutability.isValueOrPair(value)
        ? new Constant(value)
        : new Encoded(call.adapter(), value);
  }

  abstract @Nullable Object copy();

  private static final class Constant extends ShippedValue {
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

  private static final class Encoded extends ShippedValue {
    private static final long serialVersionUID = 1;

    private final ApiAdapter adapter;
    private final byte[] bytes;
    private transient @Nullable Codec codec;

    /** On the driver, it keeps alive the broadcasts that the bytes name. */
    @SuppressWarnings("UnusedVariable")
    private final transient @Nullable Object original;

    Encoded(ApiAdapter adapter, @Nullable Object value) {
      this.adapter = adapter;
      this.original = value;
      this.bytes = RecordCopies.encode(value, adapter.newCodec());
    }

    @Override
    @Nullable Object copy() {
      if (codec == null) {
        codec = adapter.newCodec();
      }
      return codec.read(new ByteInput(bytes));
    }
  }
}
