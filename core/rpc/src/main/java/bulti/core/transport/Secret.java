package bulti.core.transport;

import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** What the processes of one application prove to each other. It never crosses a connection. */
public final class Secret {
  /** The name of the secret among a container's Hadoop credentials. */
  public static final String CREDENTIAL_NAME = "bulti.secret";

  /** The length of a secret, and also of a challenge and of a proof. */
  public static final int BYTES = 32;

  private static final String ALGORITHM = "HmacSHA256";
  private static final SecureRandom RANDOM = new SecureRandom();

  private final byte[] key;

  private Secret(byte[] key) {
    this.key = key;
  }

  public static Secret generate() {
    return new Secret(challenge());
  }

  public static Secret of(byte[] key) {
    if (key.length != BYTES) {
      throw new IllegalArgumentException(
          "A secret has " + BYTES + " bytes, not " + key.length + ".");
    }
    return new Secret(key.clone());
  }

  public byte[] bytes() {
    return key.clone();
  }

  static byte[] challenge() {
    byte[] bytes = new byte[BYTES];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  /** A proof of this secret that holds for one role in one handshake. */
  byte[] prove(String role, byte[] greeting, byte[] challenge) {
    try {
      Mac mac = Mac.getInstance(ALGORITHM);
      mac.init(new SecretKeySpec(key, ALGORITHM));
      mac.update(role.getBytes(StandardCharsets.US_ASCII));
      mac.update(greeting);
      return mac.doFinal(challenge);
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM cannot compute " + ALGORITHM + ".", e);
    }
  }

  @Override
  public String toString() {
    return "a secret";
  }
}
