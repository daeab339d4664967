package bulti.core.transport;

import bulti.core.bytes.Raw;
import io.netty.buffer.ByteBuf;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * AES in counter mode, for one direction of a connection without TLS. It hides bytes from those who
 * read packets, and does not notice those who change them. Unlike TLS it adds no round trip and no
 * key pair to a process's start.
 */
final class StreamCipher {
  private static final String ALGORITHM = "AES/CTR/NoPadding";
  private static final int KEY_BYTES = 16;

  /** The JVM turns to the processor's AES instructions only after many calls, so each is short. */
  private static final byte[] ZEROS = new byte[1024];

  private final Cipher cipher;
  private final byte[] keystream = new byte[ZEROS.length];
  private int used = ZEROS.length;

  /** Takes a key and a first counter that serve no other stream. */
  StreamCipher(byte[] keyAndCounter) {
    try {
      cipher = Cipher.getInstance(ALGORITHM);
      cipher.init(
          Cipher.ENCRYPT_MODE,
          new SecretKeySpec(keyAndCounter, 0, KEY_BYTES, "AES"),
          new IvParameterSpec(keyAndCounter, KEY_BYTES, KEY_BYTES));
    } catch (GeneralSecurityException e) {
      throw new IllegalStateException("This JVM cannot compute " + ALGORITHM + ".", e);
    }
  }

  /** Appends the stream's next bytes to {@code out}, and leaves the array as it is. */
  void encrypt(byte[] bytes, int offset, int count, ByteBuf out) {
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, available());
      xor(keystream, used, bytes, offset + done, step);
      out.writeBytes(keystream, used, step);
      used += step;
      done += step;
    }
  }

  /** Decrypts the stream's next bytes where they are. */
  void decrypt(byte[] bytes, int offset, int count) {
    for (int done = 0; done < count; ) {
      int step = Math.min(count - done, available());
      xor(bytes, offset + done, keystream, used, step);
      used += step;
      done += step;
    }
  }

  private int available() {
    if (used == keystream.length) {
      try {
        if (cipher.update(ZEROS, 0, ZEROS.length, keystream) != keystream.length) {
          throw new GeneralSecurityException(cipher.getProvider() + " holds whole blocks back.");
        }
      } catch (GeneralSecurityException e) {
        throw new IllegalStateException("This JVM cannot compute " + ALGORITHM + ".", e);
      }
      used = 0;
    }
    return keystream.length - used;
  }

  private static void xor(byte[] target, int at, byte[] source, int from, int count) {
    int i = 0;
    for (; i <= count - Long.BYTES; i += Long.BYTES) {
      Raw.putLong(target, at + i, Raw.getLong(target, at + i) ^ Raw.getLong(source, from + i));
    }
    for (; i < count; i++) {
      target[at + i] ^= source[from + i];
    }
  }
}
