package bulti.executor.disk;

import static bulti.executor.disk.Frames.HEADER_BYTES;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Checksums;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Opens the frames that {@link Frames} sealed, one at a time, reading nothing ahead. */
public final class FrameReader {
  private final InputStream in;
  private final byte[] header = new byte[HEADER_BYTES];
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
    byte[] frame = nextSealed(true);
    if (frame == null) {
      return false;
    }
    int storedLength = Raw.getInt(frame, 0);
    int length = Raw.getInt(frame, 4);
    if (storedLength < length) {
      plain = atLeast(plain, length);
      Frames.decompress(frame, storedLength, plain, length);
      records.reset(plain, 0, length);
    } else {
      records.reset(frame, HEADER_BYTES, HEADER_BYTES + length);
    }
    return true;
  }

  /**
   * The next frame, checked and as it was sealed, or null at the end of the stream.
   *
   * @param reuse false for a new array of just its size
   */
  public byte @Nullable [] nextSealed(boolean reuse) throws IOException {
    int got = in.readNBytes(header, 0, HEADER_BYTES);
    if (got == 0) {
      return null;
    }
    int storedLength = Raw.getInt(header, 0);
    int length = Raw.getInt(header, 4);
    int sum = Raw.getInt(header, 8);
    if (got < HEADER_BYTES
        || Raw.getInt(header, 12) != Frames.headerCheck(storedLength, length, sum)
        || storedLength < 0
        || storedLength > length) {
      throw new DamagedDataException("A frame's header is damaged.");
    }
    int size = HEADER_BYTES + storedLength;
    stored = reuse ? atLeast(stored, size) : new byte[size];
    System.arraycopy(header, 0, stored, 0, HEADER_BYTES);
    if (in.readNBytes(stored, HEADER_BYTES, storedLength) < storedLength) {
      throw new DamagedDataException("A frame is cut short.");
    }
    if (Checksums.crc32c(stored, HEADER_BYTES, storedLength) != sum) {
      throw new DamagedDataException("A frame does not match its checksum.");
    }
    return stored;
  }

  private static byte[] atLeast(byte[] buffer, int length) {
    return buffer.length >= length
        ? buffer
        : new byte[(int) Math.min(ByteOutput.LIMIT, length + Math.min(length / 4L, 16 << 10))];
  }
}
