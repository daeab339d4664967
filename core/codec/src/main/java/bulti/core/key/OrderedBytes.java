package bulti.core.key;

import bulti.core.bytes.ByteOutput;

/** Writes values as bytes that, unsigned, sort as the values do. None begins another's. */
final class OrderedBytes {
  private OrderedBytes() {}

  /** The highest byte first, with the sign turned round. */
  static void writeWhole(long value, int bytes, ByteOutput out) {
    long leading = value << (Long.SIZE - Byte.SIZE * bytes);
    out.writeLowBytes(Long.reverseBytes(leading ^ Long.MIN_VALUE), bytes);
  }

  /** One byte for most counts, which must not be negative. */
  static void writeCount(int count, ByteOutput out) {
    out.writeByte(Math.min(count, 0xFF));
    if (count >= 0xFF) {
      writeWhole(count, Integer.BYTES, out);
    }
  }

  static void writeFraction(double value, ByteOutput out) {
    writeWhole(wholeOf(value), Long.BYTES, out);
  }

  /** A number that sorts as {@link Double#compare} sorts the value. */
  static long wholeOf(double value) {
    long bits = Double.doubleToLongBits(value);
    return bits ^ (bits >> 63 >>> 1);
  }

  /** A byte for most of ASCII and three for any other unit, then a zero, which begins none. */
  static void writeText(String text, ByteOutput out) {
    int length = text.length();
    out.reserve(length);
    byte[] bytes = out.array();
    int start = out.size();
    int at = 0;
    for (; at < length && text.charAt(at) < 0x7F; at++) {
      bytes[start + at] = (byte) (text.charAt(at) + 1);
    }
    out.resize(start + at);
    for (; at < length; at++) {
      writeUnit(text.charAt(at), out);
    }
    out.writeByte(0);
  }

  /** As {@link String#CASE_INSENSITIVE_ORDER} sorts text without surrogates. */
  static void writeCaseless(String text, ByteOutput out) {
    for (int at = 0; at < text.length(); at++) {
      writeUnit(Character.toLowerCase(Character.toUpperCase(text.charAt(at))), out);
    }
    out.writeByte(0);
  }

  /** The bytes as they are, but a zero is followed by a one. Two zeros end them. */
  static void writeUnsigned(byte[] bytes, ByteOutput out) {
    for (byte each : bytes) {
      out.writeByte(each);
      if (each == 0) {
        out.writeByte(1);
      }
    }
    out.writeLowBytes(0, 2);
  }

  /** Turns round the order of what was written since {@code start}. */
  static void reverseFrom(int start, ByteOutput out) {
    byte[] bytes = out.array();
    for (int at = start; at < out.size(); at++) {
      bytes[at] = (byte) ~bytes[at];
    }
  }

  private static void writeUnit(char unit, ByteOutput out) {
    if (unit < 0x7F) {
      out.writeByte(unit + 1);
    } else {
      out.writeByte(0x80);
      out.writeByte(unit >>> Byte.SIZE);
      out.writeByte(unit);
    }
  }
}
