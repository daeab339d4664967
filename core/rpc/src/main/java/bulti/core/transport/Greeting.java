package bulti.core.transport;

import bulti.core.bytes.DamagedDataException;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/**
 * The first bytes of a connection, from the server. Both proofs cover them, so a changed greeting
 * fails the handshake: that is what binds TLS to the secret.
 *
 * @param certificate the SHA-256 of the server's certificate in hexadecimal, or null without TLS
 */
record Greeting(Liveness liveness, @Nullable String certificate) {
  private static final int MAGIC = 0xB0171002;
  private static final int DIGEST_BYTES = 32;
  static final int BYTES = 3 * Integer.BYTES + 1 + DIGEST_BYTES + Secret.BYTES;

  /** The greeting with a new challenge. */
  byte[] encode() {
    return ByteBuffer.allocate(BYTES)
        .putInt(MAGIC)
        .putInt(liveness.intervalMillis())
        .putInt(liveness.beats())
        .put((byte) (certificate == null ? 0 : 1))
        .put(certificate == null ? new byte[DIGEST_BYTES] : HexFormat.of().parseHex(certificate))
        .put(Secret.challenge())
        .array();
  }

  static Greeting decode(byte[] bytes) {
    ByteBuffer in = ByteBuffer.wrap(bytes);
    if (in.getInt() != MAGIC) {
      throw new DamagedDataException("The peer is not a Bulti process of this version.");
    }
    Liveness liveness = new Liveness(in.getInt(), in.getInt());
    boolean encrypted = in.get() != 0;
    return new Greeting(
        liveness,
        encrypted
            ? HexFormat.of().formatHex(bytes, in.position(), in.position() + DIGEST_BYTES)
            : null);
  }
}
