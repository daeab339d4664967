package bulti.driver.operator;

import bulti.core.bytes.ByteInput;
import bulti.core.codec.Codec;
import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * A value that travels in a function as a record would, so that with Kryo it need not be {@link
 * Serializable}. Each use takes its own copy. For one thread.
 */
final class Shipped implements Serializable {
  private static final long serialVersionUID = 1;

  private final Face face;
  private final @Nullable Object immutable;
  private final byte @Nullable [] encoded;
  private transient @Nullable Codec codec;

  Shipped(Call call, @Nullable Object value) {
    boolean shared = Copies.isImmutable(value);
    face = call.face();
    immutable = shared ? value : null;
    encoded = shared ? null : Copies.encode(value, face.newCodec());
  }

  @Nullable Object copy() {
    if (encoded == null) {
      return immutable;
    }
    if (codec == null) {
      codec = face.newCodec();
    }
    return codec.read(new ByteInput(encoded));
  }
}
