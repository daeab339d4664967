package bulti.sql.files.parquet;

import bulti.core.bytes.ByteOutput;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Parquet's encoding of small numbers, such as levels: runs of one, and groups of eight packed. */
final class Runs {
  private static final int GROUP = 8;

  private final ByteBuffer in;
  private final int width;

  /** What is left of the current run, or of the current groups. */
  private long left;

  private boolean isRun;
  private int repeated;
  private long bits;
  private int held;

  /** For reading numbers of this many bits. */
  Runs(ByteBuffer in, int width) {
    this.in = in;
    this.width = width;
  }

  void read(int[] into, int count) {
    for (int at = 0; at < count; ) {
      if (left == 0) {
        begin();
      }
      int end = at + (int) Math.min(left, count - at);
      if (isRun) {
        Arrays.fill(into, at, end, repeated);
      } else {
        unpack(into, at, end);
      }
      left -= end - at;
      at = end;
    }
  }

  private void begin() {
    long header = 0;
    for (int shift = 0, next = -1; next < 0; shift += 7) {
      next = in.get();
      header |= (long) (next & 0x7F) << shift;
    }
    isRun = (header & 1) == 0;
    left = ((header & 0xFFFF_FFFFL) >>> 1) * (isRun ? 1 : GROUP);
    repeated = 0;
    for (int shift = 0; isRun && shift < width; shift += Byte.SIZE) {
      repeated |= (in.get() & 0xFF) << shift;
    }
  }

  private void unpack(int[] into, int from, int to) {
    long mask = (1L << width) - 1;
    for (int at = from; at < to; at++) {
      for (; held < width; held += Byte.SIZE) {
        bits |= (in.get() & 0xFFL) << held;
      }
      into[at] = (int) (bits & mask);
      bits >>>= width;
      held -= width;
    }
  }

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
