package bulti.io.unpack;

import bulti.core.bytes.BulkInputStream;
import bulti.io.read.BadInputException;
import bulti.io.read.InputSettings;
import java.io.IOException;
import java.io.InputStream;

/** Keeps one file from unpacking without bound, by counting the bytes at each level of nesting. */
final class UnpackLimit {
  private static final int MOST_LEVELS = 8;

  /** No ratio is too high for so little. */
  private static final long FREE_BYTES = 128L << 20;

  private final String file;
  private final int maxRatio;
  private final long[] bytesAtLevel = new long[MOST_LEVELS + 1];
  private boolean isEnforced;

  UnpackLimit(String file, int maxRatio) {
    this.file = file;
    this.maxRatio = maxRatio;
  }

  void enforce() {
    isEnforced = true;
  }

  /** Counts what is read from {@code in}. The stored bytes are level 0. */
  InputStream count(InputStream in, int level) throws BadInputException {
    if (level > MOST_LEVELS) {
      throw new BadInputException(
          file + " is packed more than " + MOST_LEVELS + " levels deep. Unpack it first.");
    }
    return new BulkInputStream() {

      @Override
      public int read(byte[] into, int at, int length) throws IOException {
        int count = in.read(into, at, length);
        add(level, Math.max(0, count));
        return count;
      }
    };
  }

  private void add(int level, int count) throws BadInputException {
    long bytes = bytesAtLevel[level] += count;
    if (isEnforced && bytes > FREE_BYTES && bytes > (double) bytesAtLevel[0] * maxRatio) {
      throw new BadInputException(
          file
              + " unpacks to more than "
              + maxRatio
              + " times its size. If that is as it should be, raise "
              + InputSettings.TEXT_MAX_UNPACK_RATIO.key()
              + ".");
    }
  }
}
