package bulti.core.bytes;

import java.lang.reflect.Field;
import java.nio.ByteOrder;
import sun.misc.Unsafe;

/**
 * Unchecked access to arrays and fields, in little-endian order. Callers check bounds. It stands on
 * {@code Unsafe} because a {@code VarHandle} is slow until the last compiler tier, which a short
 * job spends much of its time waiting for.
 */
public final class Raw {
  public static final Unsafe UNSAFE;
  public static final long BYTES;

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
    int count = Math.min(Long.BYTES, bytes.length - at);
    if (count <= 0) {
      return 0;
    }
    // Objects are padded to whole words, so a word that begins in the array ends in its object.
    return BYTES % Long.BYTES == 0
        ? getLong(bytes, at) & (-1L >>> (Long.SIZE - (count << 3)))
        : getBytes(bytes, at, count);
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
}
