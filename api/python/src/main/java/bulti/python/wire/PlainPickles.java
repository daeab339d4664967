package bulti.python.wire;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Pickles null, booleans, numbers, strings, byte arrays, collections (as lists), arrays (as tuples)
 * and maps. The pickle library cannot write {@code bytes}, and sends a byte array through a string.
 */
public final class PlainPickles {
  private static final byte[] PROTOCOL = {(byte) 0x80, 4};
  private static final int TRUE = 0x88;
  private static final int FALSE = 0x89;
  private static final int LONG = 0x8a;

  private PlainPickles() {}

  public static byte[] of(@Nullable Object value) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    try {
      write(value, out);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return out.toByteArray();
  }

  static void write(@Nullable Object value, OutputStream out) throws IOException {
    out.write(PROTOCOL);
    part(value, out);
    out.write('.');
  }

  private static void part(@Nullable Object value, OutputStream out) throws IOException {
    if (value == null) {
      out.write('N');
    } else if (value instanceof byte[] bytes) {
      sized('B', bytes, out);
    } else if (value instanceof String text) {
      sized('X', text.getBytes(StandardCharsets.UTF_8), out);
    } else if (value instanceof Boolean flag) {
      out.write(flag ? TRUE : FALSE);
    } else if (value instanceof Integer number) {
      out.write(opening('J', number));
    } else if (value instanceof Long number) {
      out.write(LONG);
      out.write(Long.BYTES);
      littleEndian(number, out);
    } else if (value instanceof Double number) {
      out.write('G');
      littleEndian(Long.reverseBytes(Double.doubleToRawLongBits(number)), out);
    } else if (value instanceof Collection<?> items) {
      marked(items, 'l', out);
    } else if (value instanceof Object[] items) {
      marked(Arrays.asList(items), 't', out);
    } else if (value instanceof Map<?, ?> entries) {
      out.write('(');
      for (Map.Entry<?, ?> entry : entries.entrySet()) {
        part(entry.getKey(), out);
        part(entry.getValue(), out);
      }
      out.write('d');
    } else {
      throw new IllegalArgumentException(value.getClass().getName() + " is no plain value.");
    }
  }

  private static void marked(Collection<?> items, int opcode, OutputStream out) throws IOException {
    out.write('(');
    for (Object item : items) {
      part(item, out);
    }
    out.write(opcode);
  }

  private static void sized(int opcode, byte[] bytes, OutputStream out) throws IOException {
    out.write(opening(opcode, bytes.length));
    out.write(bytes);
  }

  private static byte[] opening(int opcode, int number) {
    return new byte[] {
      (byte) opcode,
      (byte) number,
      (byte) (number >> 8),
      (byte) (number >> 16),
      (byte) (number >> 24)
    };
  }

  private static void littleEndian(long bits, OutputStream out) throws IOException {
    for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
      out.write((int) (bits >> shift));
    }
  }
}
