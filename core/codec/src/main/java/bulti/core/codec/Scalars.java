package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Codec;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import bulti.core.reflect.InstanceField;
import java.nio.charset.StandardCharsets;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The encoding of nulls, booleans, integers, longs, doubles and strings: a tag, then the content.
 * Two of them are equal exactly when their bytes are, so tables and sorts work on them undecoded.
 */
public final class Scalars {
  public static final int NULL = 0;
  public static final int FALSE = 1;
  public static final int TRUE = 2;
  public static final int DOUBLE = 3;

  /** A count, then a byte for each character. */
  public static final int LATIN = 4;

  /** A count, then the characters in the machine's order. Lone surrogates survive. */
  public static final int WIDE = 5;

  /** Plus the number of bytes (0 to 4) that hold the zigzag value. */
  public static final int INTEGER = 8;

  /** Plus the number of bytes (0 to 8) that hold the zigzag value. */
  public static final int LONG = 16;

  /** Tags from this one to {@link #LAST_OBJECT_TAG} belong to a {@link Codec}'s other types. */
  public static final int FIRST_OBJECT_TAG = 32;

  /** The tag after this one is kept for the shuffle, to mark a key that carries its hash. */
  public static final int LAST_OBJECT_TAG = 126;

  /** Plus the length (below 128), then a byte for each character. */
  public static final int SHORT_LATIN = 128;

  private static final long STRING_BYTES = InstanceField.named(String.class, "value").offset();
  private static final long STRING_CODER = InstanceField.named(String.class, "coder").offset();
  private static final long CHARS = Raw.UNSAFE.arrayBaseOffset(char[].class);

  /** False under {@code -XX:-CompactStrings}, where every string has two bytes a character. */
  private static final boolean COMPACT_STRINGS = latinBytes("a") != null;

  private Scalars() {}

  public static boolean isScalar(@Nullable Object value) {
    return value == null
        || value instanceof String
        || value instanceof Long
        || value instanceof Integer
        || value instanceof Double
        || value instanceof Boolean;
  }

  public static boolean isScalarTag(int tag) {
    return tag < FIRST_OBJECT_TAG || tag >= SHORT_LATIN;
  }

  public static boolean isStringTag(int tag) {
    return tag >= SHORT_LATIN || tag == LATIN || tag == WIDE;
  }

  public static boolean isIntegerTag(int tag) {
    return tag >= INTEGER && tag <= INTEGER + Integer.BYTES;
  }

  public static boolean isLongTag(int tag) {
    return tag >= LONG && tag <= LONG + Long.BYTES;
  }

  /** Writes the value if it is a scalar, and says whether it was. */
  public static boolean tryWrite(@Nullable Object value, ByteOutput out) {
    if (value instanceof String text) {
      writeString(text, out);
    } else if (value instanceof Long number) {
      writeLong(number, out);
    } else if (value instanceof Integer number) {
      writeInteger(number, out);
    } else if (value instanceof Double number) {
      writeDouble(number, out);
    } else if (value == null) {
      out.writeByte(NULL);
    } else if (value instanceof Boolean flag) {
      out.writeByte(flag ? TRUE : FALSE);
    } else {
      return false;
    }
    return true;
  }

  public static void writeInteger(int value, ByteOutput out) {
    writeWhole(INTEGER, value, out);
  }

  public static void writeLong(long value, ByteOutput out) {
    writeWhole(LONG, value, out);
  }

  public static void writeDouble(double value, ByteOutput out) {
    out.writeByte(DOUBLE);
    out.writeLong(Double.doubleToLongBits(value));
  }

  public static void writeString(String text, ByteOutput out) {
    byte[] content = latinBytes(text);
    if (content != null && content.length < 128) {
      out.writeByte(SHORT_LATIN + content.length);
    } else {
      out.writeByte(content == null ? WIDE : LATIN);
      out.writeCount(text.length());
      content = (byte[]) Raw.UNSAFE.getObject(text, STRING_BYTES);
    }
    out.write(content);
  }

  /** The string's own array, never to be changed, if it holds a byte for each character. */
  public static byte @Nullable [] latinBytes(String text) {
    return Raw.UNSAFE.getByte(text, STRING_CODER) == 0
        ? (byte[]) Raw.UNSAFE.getObject(text, STRING_BYTES)
        : null;
  }

  /** One character of the encoded string with this tag, whose characters begin at {@code start}. */
  public static char charAt(int tag, byte[] bytes, int start, int index) {
    if (tag != WIDE) {
      return (char) (bytes[start + index] & 0xFF);
    }
    int at = Objects.checkFromIndexSize(start + 2 * index, 2, bytes.length);
    return Raw.UNSAFE.getChar(bytes, Raw.BYTES + at);
  }

  /** Reads the scalar that follows {@code tag}. */
  public static @Nullable Object read(int tag, ByteInput in) {
    if (tag >= SHORT_LATIN) {
      return latin(tag - SHORT_LATIN, in);
    } else if (isLongTag(tag)) {
      return readLong(tag, in);
    } else if (isIntegerTag(tag)) {
      return readInteger(tag, in);
    }
    return switch (tag) {
      case DOUBLE -> Double.longBitsToDouble(in.readLong());
      case NULL -> null;
      case FALSE -> false;
      case TRUE -> true;
      case LATIN -> latin(in.readCount(), in);
      case WIDE -> wide(in.readCount(), in);
      default -> throw new DamagedDataException("No value has the tag " + tag + ".");
    };
  }

  /** Reads the content that follows a tag for which {@link #isIntegerTag} holds. */
  public static int readInteger(int tag, ByteInput in) {
    return (int) unzigzag(in.readLowBytes(tag - INTEGER));
  }

  /** Reads the content that follows a tag for which {@link #isLongTag} holds. */
  public static long readLong(int tag, ByteInput in) {
    return unzigzag(in.readLowBytes(tag - LONG));
  }

  /** Moves the sign to the lowest bit, so that small numbers of either sign have few bytes. */
  public static long zigzag(long value) {
    return (value << 1) ^ (value >> 63);
  }

  /** How many low bytes hold all of {@code bits}. */
  public static int width(long bits) {
    return (Long.SIZE + 7 - Long.numberOfLeadingZeros(bits)) >>> 3;
  }

  public static long unzigzag(long bits) {
    return (bits >>> 1) ^ -(bits & 1);
  }

  private static void writeWhole(int tag, long value, ByteOutput out) {
    long bits = zigzag(value);
    int width = width(bits);
    out.writeByte(tag + width);
    out.writeLowBytes(bits, width);
  }

  /** Reads a string that has a byte for each character. */
  static String latin(int length, ByteInput in) {
    byte[] content = Raw.copyOf(in.array(), in.take(length), length);
    if (!COMPACT_STRINGS) {
      return new String(content, StandardCharsets.ISO_8859_1);
    }
    // A constructor that takes the array would copy it again.
    String text = new String();
    Raw.UNSAFE.putObject(text, STRING_BYTES, content);
    // As at a constructor's end, so that no thread sees the string without its content.
    Raw.UNSAFE.storeFence();
    return text;
  }

  private static String wide(int length, ByteInput in) {
    int start = in.take(2L * length);
    char[] text = new char[length];
    Raw.UNSAFE.copyMemory(in.array(), Raw.BYTES + start, text, CHARS, 2L * length);
    return new String(text);
  }
}
