package bulti.io.text;

import bulti.core.bytes.Raw;

/** Scans of text, eight bytes at a time. */
final class LineFeeds {
  private static final long ONES = 0x0101010101010101L;
  private static final long LOW_BITS = 0x7F7F7F7F7F7F7F7FL;

  private LineFeeds() {}

  static int count(byte[] bytes, int from, int to) {
    int count = 0;
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      count += Long.bitCount(matches(Raw.getLong(bytes, at), '\n'));
    }
    for (; at < to; at++) {
      count += bytes[at] == '\n' ? 1 : 0;
    }
    return count;
  }

  /** The place of a line feed before which all is ASCII and none is CR, near the last; or -1. */
  static int endOfPlainLines(byte[] bytes, int from, int to) {
    int at = from;
    for (; at <= to - Long.BYTES; at += Long.BYTES) {
      long word = Raw.getLong(bytes, at);
      if (((word & ~LOW_BITS) | matches(word, '\r')) != 0) {
        break;
      }
    }
    return last(bytes, from, at);
  }

  /** The place of the last line feed, or -1. */
  static int last(byte[] bytes, int from, int to) {
    int at = to - 1;
    while (at >= from && bytes[at] != '\n') {
      at--;
    }
    return at < from ? -1 : at;
  }

  /** The high bit of each byte that is the wanted one. */
  private static long matches(long word, char wanted) {
    long differences = word ^ (wanted * ONES);
    return ~(((differences & LOW_BITS) + LOW_BITS) | differences | LOW_BITS);
  }
}
