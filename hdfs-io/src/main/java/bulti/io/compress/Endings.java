package bulti.io.compress;

import java.io.EOFException;
import java.io.IOException;
import java.math.BigInteger;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.WritableUtils;

/**
 * Checks that a file ends where its format lets it. Hadoop's readers of these formats start in the
 * middle of a file and stop quietly at a partial block.
 */
public final class Endings {
  private static final long BZIP2_END_MARK = 0x177245385090L;

  /** The 48-bit mark, a 32-bit checksum, and up to 7 bits of padding. */
  private static final int BZIP2_TAIL_BYTES = 11;

  private static final int SYNC_BYTES = 20;

  /** A block holds key lengths, keys, value lengths and values. */
  private static final int BUFFERS_IN_BLOCK = 4;

  private Endings() {}

  /** Throws {@link EOFException} unless the file ends as a bzip2 stream does. */
  public static void checkBzip2(Path file, long length, Configuration configuration)
      throws IOException {
    if (length == 0) {
      return;
    }
    byte[] tail = new byte[BZIP2_TAIL_BYTES];
    try (FSDataInputStream in = file.getFileSystem(configuration).open(file)) {
      in.readFully(Math.max(0, length - tail.length), tail);
    }
    BigInteger bits = new BigInteger(1, tail);
    for (int padding = 0; padding < Byte.SIZE; padding++) {
      long mark = bits.shiftRight(Integer.SIZE + padding).longValue() & 0xFFFF_FFFF_FFFFL;
      if (mark == BZIP2_END_MARK) {
        return;
      }
    }
    throw new EOFException();
  }

  /** Throws {@link EOFException} if the SequenceFile ends inside a compressed block. */
  public static void checkSequenceFile(Path file, long length, Configuration configuration)
      throws IOException {
    long position;
    try (SequenceFile.Reader reader =
        new SequenceFile.Reader(configuration, SequenceFile.Reader.file(file))) {
      if (!reader.isBlockCompressed()) {
        return; // Hadoop's reader fails on a partial record.
      }
      position = lateBlockStart(reader, length);
    }
    try (FSDataInputStream in = file.getFileSystem(configuration).open(file)) {
      // A writer that was told to sync may leave a bare marker last.
      while (position < length && position + SYNC_BYTES != length) {
        seekWithin(in, position + SYNC_BYTES, length);
        WritableUtils.readVInt(in);
        for (int buffer = 0; buffer < BUFFERS_IN_BLOCK; buffer++) {
          int size = WritableUtils.readVInt(in);
          position = in.getPos() + size;
          seekWithin(in, size < 0 ? Long.MAX_VALUE : position, length);
        }
      }
    }
  }

  private static long lateBlockStart(SequenceFile.Reader reader, long length) throws IOException {
    long first = reader.getPosition();
    for (long back = 1 << 20; length - back > first; back *= 2) {
      reader.sync(length - back);
      if (reader.getPosition() < length) {
        return reader.getPosition();
      }
    }
    return first;
  }

  private static void seekWithin(FSDataInputStream in, long position, long length)
      throws IOException {
    if (position > length) {
      throw new EOFException();
    }
    in.seek(position);
  }
}
