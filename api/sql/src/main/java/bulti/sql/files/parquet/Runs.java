package bulti.sql.files.parquet;

import bulti.core.bytes.ByteOutput;

/** Parquet's encoding of small numbers, such as levels: runs of one, and groups of eight packed. */
final class Runs {
  private static final int GROUP = 8;

  private Runs() {}

  /** The bits that numbers up to this one need. */
  static int width(int greatest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(greatest);
  }

  static void write(char[] numbers, int count, int width, ByteOutput out) {
    int unwritten = 0;
    for (int at = 0; at < count; ) {
      int end = at + 1;
      while (end < count && numbers[end] == numbers[at]) {
        end++;
      }
      if (end - at < GROUP) {
        at += GROUP;
      } else {
        writeGroups(numbers, unwritten, at, width, out);
        out.writeCount((end - at) << 1);
        out.writeLowBytes(numbers[at], (width + 7) / Byte.SIZE);
        at = end;
        unwritten = end;
      }
    }
    writeGroups(numbers, unwritten, count, width, out);
  }

  /** Packs the numbers from their lowest bits on, and zeros to fill the last group. */
  static void pack(char[] numbers, int from, int to, int width, ByteOutput out) {
    long bits = 0;
    int held = 0;
    for (int at = from; at < to || (at - from) % GROUP != 0; at++) {
      bits |= (at < to ? (long) numbers[at] : 0) << held;
      held += width;
      if (held >= Integer.SIZE) {
        out.writeInt((int) bits);
        bits >>>= Integer.SIZE;
        held -= Integer.SIZE;
      }
    }
    out.writeLowBytes(bits, held / Byte.SIZE);
  }

  private static void writeGroups(char[] numbers, int from, int to, int width, ByteOutput out) {
    if (from < to) {
      out.writeCount((((to - from + GROUP - 1) / GROUP) << 1) | 1);
      pack(numbers, from, to, width, out);
    }
  }
}
