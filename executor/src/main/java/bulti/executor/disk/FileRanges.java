package bulti.executor.disk;

import bulti.core.bytes.BulkInputStream;
import bulti.core.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Some ranges of a file, as one stream. The file is open only during a read, so the stream needs no
 * closing, and a merge of any width holds no file open.
 */
public final class FileRanges extends BulkInputStream {
  private static final int BUFFER_BYTES = 128 << 10;

  private final Path file;
  private final long[] ranges;
  private final byte[] buffer;
  private int range;
  private long done;
  private int position;
  private int limit;

  /** A stream of the ranges, each given as an offset and a length. */
  public FileRanges(Path file, long... ranges) {
    this.file = file;
    this.ranges = ranges;
    this.buffer = new byte[(int) Math.min(BUFFER_BYTES, length(ranges))];
  }

  /** The sum of the ranges' lengths. */
  public static long length(long[] ranges) {
    long length = 0;
    for (int i = 1; i < ranges.length; i += 2) {
      length += ranges[i];
    }
    return length;
  }

  @Override
  public int read(byte[] target, int from, int most) throws IOException {
    if (most == 0) {
      return 0;
    }
    if (!fill()) {
      return -1;
    }
    int count = Math.min(most, limit - position);
    System.arraycopy(buffer, position, target, from, count);
    position += count;
    return count;
  }

  private boolean fill() throws IOException {
    while (position == limit && range < ranges.length) {
      int count = (int) Math.min(buffer.length, ranges[range + 1] - done);
      FileTrees.read(file, ranges[range] + done, buffer, count);
      position = 0;
      limit = count;
      done += count;
      if (done == ranges[range + 1]) {
        range += 2;
        done = 0;
      }
    }
    return position < limit;
  }
}
