package bulti.core.bytes;

import java.lang.reflect.Field;
import java.nio.ByteOrder;
import java.util.Arrays;
import sun.misc.Unsafe;

/**
 * Unchecked access to arrays and fields, in little-endian order. Callers check bounds. It stands on
 * {@code Unsafe} because a {@code VarHandle} is slow until the last compiler tier, which a short
 * job spends much of its time waiting for.
 */
public final class Raw {
  public static final Unsafe UNSAFE;
  public static final long BYTES;

  /**
   * Up to this many bytes are copied as four words whatever their count, since the branches of
   * {@code System.arraycopy} on a varying count cost more than the copy.
   */
  static final int SHORT_COPY = 32;

  private static final boolean SWAP = ByteOrder.nativeOrder() == ByteOrder.BIG_ENDIAN;

  static {
    try {
      Field field = Unsafe.class.getDeclaredField("theUnsafe");
      field.setAccessible(true);
      UNSAFE = (Unsafe) field.get(null);
      BYTES = UNSAFE.arrayBaseOffset(byte[].class);
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("Bulti needs the JDK's module jdk.unsupported", e);
    }
  }

  private Raw() {}

  public static long getLong(byte[] bytes, int at) {
    long value = UNSAFE.getLong(bytes, BYTES + at);
    return SWAP ? Long.reverseBytes(value) : value;
  }

  public static void putLong(byte[] bytes, int at, long value) {
    UNSAFE.putLong(bytes, BYTES + at, SWAP ? Long.reverseBytes(value) : value);
  }

  public static int getInt(byte[] bytes, int at) {
    int value = UNSAFE.getInt(bytes, BYTES + at);
    return SWAP ? Integer.reverseBytes(value) : value;
  }

  public static void putInt(byte[] bytes, int at, int value) {
    UNSAFE.putInt(bytes, BYTES + at, SWAP ? Integer.reverseBytes(value) : value);
  }

  /** The bytes from {@code at}, a multiple of 8, as a long; those past the array's end as zeros. */
  public static long getWord(byte[] bytes, int at) {
    int count = Math.max(0, Math.min(Long.BYTES, bytes.length - at));
    if (BYTES % Long.BYTES != 0) {
      return getBytes(bytes, at, count);
    }
    // Objects are padded to whole words, so the word with the last byte, or else the header's last
    // word, lies in the object. Lengths vary too much for a branch.
    int word = Math.min(at, (bytes.length - 1) & -Long.BYTES);
    return getLong(bytes, word) & ~(-1L << (count << 2) << (count << 2));
  }

  /** The {@code count} bytes (0 to 8) from {@code at}, as the low bytes of a long. */
  public static long getBytes(byte[] bytes, int at, int count) {
    if (at <= bytes.length - Long.BYTES) {
      // Two shifts, because one of 64 would shift by nothing.
      return getLong(bytes, at) & ~(-1L << (count << 2) << (count << 2));
    }
    long value = 0;
    for (int i = 0; i < count; i++) {
      value |= (bytes[at + i] & 0xFFL) << (i << 3);
    }
    return value;
  }

  /** A new array of the {@code count} bytes from {@code from}. */
  public static byte[] copyOf(byte[] source, int from, int count) {
    if (!isShort(count) || from > source.length - SHORT_COPY) {
      return Arrays.copyOfRange(source, from, from + count);
    }
    byte[] copy = new byte[count];
    int last = lastWord(count);
    int second = Math.min(8, last);
    int third = Math.min(16, last);
    putLong(copy, 0, getLong(source, from));
    putLong(copy, second, getLong(source, from + second));
    putLong(copy, third, getLong(source, from + third));
    // The padding is left as zeros. A shift counts modulo 64.
    putLong(copy, last, getLong(source, from + last) & (-1L >>> -(count << 3)));
    return copy;
  }

  /** Whether an array of this length, with its object's padding, is one to four whole words. */
  static boolean isShort(int length) {
    return BYTES % Long.BYTES == 0 && length > 0 && length <= SHORT_COPY;
  }

  /** Where the word begins that holds the last of {@code count} bytes. */
  static int lastWord(int count) {
    return (count - 1) & -Long.BYTES;
  }

  /** Writes four words, and reads none that begins more than {@code last} after {@code from}. */
  static void copyWords(byte[] source, int from, int last, byte[] target, int at) {
    long first = getLong(source, from);
    long second = getLong(source, from + Math.min(8, last));
    long third = getLong(source, from + Math.min(16, last));
    long fourth = getLong(source, from + last);
    putLong(target, at, first);
    putLong(target, at + 8, second);
    putLong(target, at + 16, third);
    putLong(target, at + 24, fourth);
  }
}
