package bulti.core.codec;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Checksums;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;

/**
 * A length and a checksum in front of bytes that foreign code will read. That code trusts its
 * input, so it must never see a damaged length or class.
 */
final class Envelope {
  private static final int HEADER = 2 * Integer.BYTES;

  private Envelope() {}

  /** Leaves room for the header, and returns what {@link #seal} needs to find it. */
  static int begin(ByteOutput out) {
    out.writeLong(0);
    return out.size();
  }

  /** Fills the header in. The same {@code addressee} must open the envelope. */
  static void seal(ByteOutput out, int start, int addressee) {
    int count = out.size() - start;
    Raw.putInt(out.array(), start - HEADER, count);
    Raw.putInt(out.array(), start - Integer.BYTES, checksum(out.array(), start, count, addressee));
  }

  /** Checks the content, and returns its length with the input at its first byte. */
  static int open(ByteInput in, int addressee) {
    int count = in.readInt();
    int expected = in.readInt();
    if (count < 0
        || count > in.remaining()
        || checksum(in.array(), in.position(), count, addressee) != expected) {
      throw new DamagedDataException("A record does not match its checksum.");
    }
    return count;
  }

  private static int checksum(byte[] bytes, int from, int count, int addressee) {
    return Checksums.crc32c(bytes, from, count) ^ ~addressee;
  }
}
