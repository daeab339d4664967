package bulti.executor.disk;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.CRC32C;

/** Opens the frames that {@link Frames} sealed, one at a time, reading nothing ahead. */
public final class FrameReader {
  private final InputStream in;
  private final byte[] header = new byte[Frames.HEADER_BYTES];
  private final CRC32C checksum = new CRC32C();
  private byte[] stored = {};
  private byte[] plain = {};

  public FrameReader(InputStream in) {
    this.in = in;
  }

  /**
   * Points {@code records} at the next frame's content, which stays valid until the next call.
   *
   * @return false at the end of the stream
   * @throws DamagedDataException if the frame was changed or cut short
   */
  public boolean next(ByteInput records) throws IOException {
    int got = in.readNBytes(header, 0, header.length);
    if (got == 0) {
      return false;
    }
    int storedLength = Raw.getInt(header, 0);
    int length = Raw.getInt(header, 4);
    int sum = Raw.getInt(header, 8);
    if (got < header.length
        || Raw.getInt(header, 12) != Frames.headerCheck(storedLength, length, sum)
        || storedLength < 0
        || storedLength > length) {
      throw new DamagedDataException("A frame's header is damaged.");
    }
    stored = atLeast(stored, storedLength);
    if (in.readNBytes(stored, 0, storedLength) < storedLength) {
      throw new DamagedDataException("A frame is cut short.");
    }
    checksum.reset();
    checksum.update(stored, 0, storedLength);
    if ((int) checksum.getValue() != sum) {
      throw new DamagedDataException("A frame does not match its checksum.");
    }
    if (storedLength < length) {
      plain = atLeast(plain, length);
      Frames.decompress(stored, storedLength, plain, length);
    }
    records.reset(storedLength < length ? plain : stored, 0, length);
    return true;
  }

  private static byte[] atLeast(byte[] buffer, int length) {
    return buffer.length >= length
        ? buffer
        : new byte[(int) Math.min(ByteOutput.LIMIT, length + Math.min(length / 4L, 16 << 10))];
  }
}
