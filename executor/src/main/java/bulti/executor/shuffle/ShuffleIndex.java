package bulti.executor.shuffle;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Checksums;
import bulti.core.bytes.Raw;
import bulti.core.files.FileTrees;
import bulti.executor.records.PartitionedFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/**
 * The index file of a map output: a row for each partition, with the number of runs, an offset and
 * a length for each run, and a checksum. A reader takes its own row alone.
 */
final class ShuffleIndex {
  private ShuffleIndex() {}

  static void write(PartitionedFile data, Path index) throws IOException {
    ByteOutput out = new ByteOutput(256);
    for (int partition = 0; partition < data.partitions(); partition++) {
      int start = out.size();
      out.writeInt(data.runs());
      for (long number : data.ranges(partition)) {
        out.writeLong(number);
      }
      out.writeInt(Checksums.crc32c(out.array(), start, out.size() - start) + partition);
    }
    try (OutputStream file = new FileOutputStream(index.toFile())) {
      file.write(out.array(), 0, out.size());
    }
  }

  /** The number of runs, for a reader that did not write the file. Each row's checksum tests it. */
  static int runs(Path index) throws IOException {
    int runs = Raw.getInt(FileTrees.read(index, 0, Integer.BYTES), 0);
    if (runs < 0 || 2L * Long.BYTES * runs > Math.min(Files.size(index), ByteOutput.LIMIT)) {
      throw new IOException(index + " is damaged.");
    }
    return runs;
  }

  /** The partition's ranges, as {@link PartitionedFile#ranges} gave them. */
  static long[] read(Path index, int runs, int partition) throws IOException {
    int length = Integer.BYTES + 2 * Long.BYTES * runs;
    byte[] row = new byte[length + Integer.BYTES];
    FileTrees.read(index, (long) partition * row.length, row, 0, row.length);
    if (Raw.getInt(row, length) != Checksums.crc32c(row, 0, length) + partition) {
      throw new IOException(index + " does not match its checksum.");
    }
    long[] ranges = new long[2 * runs];
    Arrays.setAll(ranges, i -> Raw.getLong(row, Integer.BYTES + Long.BYTES * i));
    return ranges;
  }
}
