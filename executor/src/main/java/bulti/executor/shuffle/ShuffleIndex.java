package bulti.executor.shuffle;

import bulti.core.bytes.ByteOutput;
import bulti.core.bytes.Raw;
import bulti.executor.disk.FileRanges;
import bulti.executor.pair.PartitionedFile;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32C;

/**
 * The index file of a map output: a row for each partition, with an offset and a length for each
 * run and a checksum. A reader takes its own row alone.
 */
final class ShuffleIndex {
  private ShuffleIndex() {}

  static void write(PartitionedFile data, Path index) throws IOException {
    ByteOutput out = new ByteOutput(256);
    for (int partition = 0; partition < data.partitions(); partition++) {
      int start = out.size();
      for (long number : data.ranges(partition)) {
        out.writeLong(number);
      }
      out.writeInt(checksum(out.array(), start, out.size() - start, partition));
    }
    try (OutputStream file = new FileOutputStream(index.toFile())) {
      file.write(out.array(), 0, out.size());
    }
  }

  /** The partition's ranges, as {@link PartitionedFile#ranges} gave them. */
  static long[] read(Path index, int runs, int partition) throws IOException {
    int length = 2 * Long.BYTES * runs;
    byte[] row = new byte[length + Integer.BYTES];
    FileRanges.readFully(index, (long) partition * row.length, row, row.length);
    if (Raw.getInt(row, length) != checksum(row, 0, length, partition)) {
      throw new IOException(index + " does not match its checksum.");
    }
    long[] ranges = new long[2 * runs];
    Arrays.setAll(ranges, i -> Raw.getLong(row, Long.BYTES * i));
    return ranges;
  }

  private static int checksum(byte[] bytes, int from, int length, int partition) {
    CRC32C sum = new CRC32C();
    sum.update(bytes, from, length);
    return (int) sum.getValue() + partition;
  }
}
