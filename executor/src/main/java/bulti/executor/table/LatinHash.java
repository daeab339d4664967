package bulti.executor.table;

import bulti.core.bytes.Raw;

/** {@link String#hashCode} of a string with a byte for each character, eight bytes at a time. */
final class LatinHash {
  /** The low bits of 31 to the power of 8. */
  private static final int PER_WORD = (int) (31L * 31 * 31 * 31 * 31 * 31 * 31 * 31);

  /** The int whose product with 31 is 1. */
  private static final int INVERSE = 0xBDEF7BDF;

  /** What takes this many zeros off the end of a hashed string. */
  private static final int[] UNPAD = new int[2 * Long.BYTES + 1];

  static {
    UNPAD[0] = 1;
    for (int zeros = 1; zeros < UNPAD.length; zeros++) {
      UNPAD[zeros] = UNPAD[zeros - 1] * INVERSE;
    }
  }

  private LatinHash() {}

  /** Of up to 16 characters, the first in the lowest byte, with zeros after the last. */
  static int of(long first, long second, int length) {
    return (ofWord(first) * PER_WORD + ofWord(second)) * UNPAD[2 * Long.BYTES - length];
  }

  static int of(byte[] bytes, int from, int length) {
    int hash = 0;
    int at = from;
    int rest = length;
    for (; rest > Long.BYTES; rest -= Long.BYTES, at += Long.BYTES) {
      hash = hash * PER_WORD + ofWord(Raw.getLong(bytes, at));
    }
    return (hash * PER_WORD + ofWord(Raw.getBytes(bytes, at, rest))) * UNPAD[Long.BYTES - rest];
  }

  /** Joins neighbours in ever wider lanes, none of which overflows. */
  private static int ofWord(long word) {
    long pairs = (word & 0x00FF00FF00FF00FFL) * 31 + (word >>> 8 & 0x00FF00FF00FF00FFL);
    long fours = (pairs & 0x0000FFFF0000FFFFL) * (31 * 31) + (pairs >>> 16 & 0x0000FFFF0000FFFFL);
    return (int) fours * (31 * 31 * 31 * 31) + (int) (fours >>> 32);
  }
}
