package bulti.executor.disk;

import bulti.core.bytes.BulkInputStream;
import bulti.core.files.FileTrees;
import java.io.IOException;
import java.nio.file.Path;

/**
 * Some ranges of a file, as one stream without a buffer. The file is open only during a read, so
 * the stream needs no closing, and a merge of any width holds no file open.
 */
public final class FileRanges extends BulkInputStream {
  /** The JDK copies each read through native memory, which the container's limit counts. */
  private static final int LONGEST_READ = 1 << 20;

  private final Path file;
  private final long[] ranges;
  private int range;
  private long done;

  /** A stream of the ranges, each given as an offset and a length. */
  public FileRanges(Path file, long... ranges) {
    this.file = file;
    this.ranges = ranges;
  }

  @Override
  public int read(byte[] target, int from, int most) throws IOException {
    while (range < ranges.length && done == ranges[range + 1]) {
      range += 2;
      done = 0;
    }
    if (range == ranges.length) {
      return -1;
    }
    int count = (int) Math.min(Math.min(most, LONGEST_READ), ranges[range + 1] - done);
    FileTrees.read(file, ranges[range] + done, target, from, count);
    done += count;
    return count;
  }
}
