package bulti.executor.disk;

import static bulti.executor.disk.Frames.HEADER_BYTES;

import bulti.core.bytes.ByteInput;
import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Checksums;
import bulti.core.bytes.DamagedDataException;
import bulti.core.bytes.Raw;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Opens the frames that {@link Frames} sealed, where they lie in its buffer. It reads only when it
 * lacks a whole frame, and then as much as the stream gives at once.
 */
public final class FrameReader {
  private static final int FIRST_BUFFER_BYTES = 4 << 10;

  /** Room for a few frames, so that little of one is left over to be moved. */
  private static final int BUFFER_BYTES = 224 << 10;

  private final InputStream in;
  private byte[] buffer = {};
  private int position;
  private int limit;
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
    int start = takeFrame();
    if (start < 0) {
      return false;
    }
    int content = start + HEADER_BYTES;
    int length = Raw.getInt(buffer, start + 4);
    if (position - content < length) {
      if (plain.length < length) {
        plain = new byte[withSlack(length)];
      }
      Frames.decompress(buffer, content, position - content, plain, length);
      records.reset(plain, 0, length);
    } else {
      records.reset(buffer, content, position);
    }
    return true;
  }

  /** A copy of the next frame, checked and as it was sealed, or null at the end of the stream. */
  public byte @Nullable [] nextSealed() throws IOException {
    int start = takeFrame();
    if (start < 0) {
      return null;
    }
    if (position - start <= BUFFER_BYTES) {
      return Arrays.copyOfRange(buffer, start, position);
    }
    // A huge record's frame is all that the buffer holds, and a copy would strain the heap.
    byte[] frame = buffer;
    buffer = new byte[0];
    position = 0;
    limit = 0;
    return frame;
  }

  /** Checks the next frame and steps over it. Returns where it begins, or -1 at the end. */
  private int takeFrame() throws IOException {
    if (!fill(HEADER_BYTES)) {
      if (position == limit) {
        return -1;
      }
      throw damagedHeader();
    }
    int storedLength = Raw.getInt(buffer, position);
    int length = Raw.getInt(buffer, position + 4);
    int sum = Raw.getInt(buffer, position + 8);
    if (Raw.getInt(buffer, position + 12) != Frames.headerCheck(storedLength, length, sum)
        || storedLength < 0
        || storedLength > length) {
      throw damagedHeader();
    }
    if (!fill(HEADER_BYTES + storedLength)) {
      throw new DamagedDataException("A frame is cut short.");
    }
    if (Checksums.crc32c(buffer, position + HEADER_BYTES, storedLength) != sum) {
      throw new DamagedDataException("A frame does not match its checksum.");
    }
    int start = position;
    position += HEADER_BYTES + storedLength;
    return start;
  }

  /** Has the buffer hold this many unread bytes. False if the stream ends first. */
  private boolean fill(int wanted) throws IOException {
    if (limit - position >= wanted) {
      return true;
    }
    // The buffer grows while reads fill it, so a short stream costs little. For a huge frame it is
    // made to measure.
    int usual =
        limit < buffer.length
            ? buffer.length
            : Math.max(FIRST_BUFFER_BYTES, 8 * Math.min(limit, BUFFER_BYTES));
    int size = Math.max(wanted, Math.min(BUFFER_BYTES, usual));
    byte[] target = size == buffer.length ? buffer : new byte[size];
    System.arraycopy(buffer, position, target, 0, limit - position);
    buffer = target;
    limit -= position;
    position = 0;
    while (limit < wanted) {
      int count = in.read(buffer, limit, buffer.length - limit);
      if (count < 0) {
        return false;
      }
      limit += count;
    }
    return true;
  }

  private static DamagedDataException damagedHeader() {
    return new DamagedDataException("A frame's header is damaged.");
  }

  private static int withSlack(int length) {
    return (int) Math.min(ByteOutput.LIMIT, length + Math.min(length / 4L, 16 << 10));
  }
}
