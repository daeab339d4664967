package bulti.sql.value;

import bulti.sql.type.Primitive;
import bulti.sql.type.SqlType;
import java.io.Serializable;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes values as bytes that are equal when SQL calls the values equal, and that sort as they do.
 * The bytes are handed out as a string of one character each: the kind of key that the shuffle
 * hashes, compares and radix-sorts without decoding it. For one thread.
 */
public final class KeyBytes implements Serializable {
  private static final long serialVersionUID = 1;

  private static final int END = 0;
  private static final int NULL = 1;
  private static final int PRESENT = 2;
  private static final int ZERO = 0x80;
  private static final int LAST = 0xFF;

  private byte[] bytes = new byte[32];
  private int size;

  /** Whether values of the type are their own keys, which is cheaper still. */
  public static boolean isOwnKey(SqlType type) {
    return type == Primitive.STRING
        || type == Primitive.INTEGER
        || type == Primitive.LONG
        || type.isDateTime();
  }

  /** The value with 0.0 for each -0.0, as it stands for its group. */
  public static @Nullable Object normalized(@Nullable Object value) {
    if (value instanceof Double number) {
      return number + 0d;
    } else if (value instanceof Float number) {
      return number + 0f;
    }
    return value instanceof Object[] parts
        ? Arrays.stream(parts).map(KeyBytes::normalized).toArray()
        : value;
  }

  /** The key of one value. */
  public String of(@Nullable Object value) {
    add(value);
    return take();
  }

  public void add(@Nullable Object value, boolean ascending, boolean nullsFirst) {
    int from = size;
    if (value == null) {
      put(nullsFirst ? END : LAST);
      return;
    }
    add(value);
    for (int i = from; !ascending && i < size; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
  }

  public void add(@Nullable Object value) {
    if (value == null) {
      put(NULL);
    } else if (value instanceof String text) {
      addText(text);
    } else if (value instanceof Double || value instanceof Float) {
      long bits = Double.doubleToLongBits(((Number) value).doubleValue() + 0d);
      put(PRESENT);
      putLowBytes(bits ^ (bits >> 63 | Long.MIN_VALUE), Long.BYTES);
    } else if (value instanceof BigDecimal number) {
      addWhole(number.unscaledValue());
    } else if (value instanceof Number number) {
      addWhole(number.longValue());
    } else if (value instanceof Boolean truth) {
      put(truth ? PRESENT + 1 : PRESENT);
    } else if (value instanceof byte[] binary) {
      addBinary(binary);
    } else {
      put(PRESENT);
      for (Object part : (Object[]) value) {
        add(part);
      }
      put(END);
    }
  }

  /** What was added since the last call. */
  public String take() {
    String key = new String(bytes, 0, size, StandardCharsets.ISO_8859_1);
    size = 0;
    return key;
  }

  /** The sign and the length come first, so that small numbers are short. */
  private void addWhole(long number) {
    int length = (Long.SIZE + 7 - Long.numberOfLeadingZeros(number < 0 ? ~number : number)) / 8;
    put(number < 0 ? ZERO - 1 - length : ZERO + length);
    putLowBytes(number, length);
  }

  private void addWhole(BigInteger number) {
    if (number.bitLength() < Long.SIZE) {
      addWhole(number.longValue());
      return;
    }
    byte[] digits = number.toByteArray();
    put(number.signum() < 0 ? ZERO - 1 - digits.length : ZERO + digits.length);
    for (byte digit : digits) {
      put(digit);
    }
  }

  /** UTF-8 never holds 0xFF, so adding one to each byte frees zero to end the text. */
  private void addText(String text) {
    put(PRESENT);
    for (byte unit : text.getBytes(StandardCharsets.UTF_8)) {
      put(unit + 1);
    }
    put(END);
  }

  private void addBinary(byte[] binary) {
    put(PRESENT);
    for (byte unit : binary) {
      put(unit);
      if (unit == END) {
        put(LAST);
      }
    }
    put(END);
    put(END);
  }

  private void putLowBytes(long bits, int count) {
    for (int shift = 8 * (count - 1); shift >= 0; shift -= 8) {
      put((int) (bits >> shift));
    }
  }

  private void put(int unit) {
    if (size == bytes.length) {
      bytes = Arrays.copyOf(bytes, 2 * size);
    }
    bytes[size++] = (byte) unit;
  }
}
