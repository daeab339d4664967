package bulti.executor.records;

import bulti.executor.disk.Frames;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a {@link PartitionedWriter} wrote, and where each partition lies in it. */
public final class PartitionedFile {
  private final Path path;
  private final List<long[]> runs;
  private final long[] pairs;
  private final long fingerprint;
  private final @Nullable List<List<byte[]>> held;

  PartitionedFile(
      Path path,
      List<long[]> runs,
      long[] pairs,
      long fingerprint,
      @Nullable List<List<byte[]>> held) {
    this.held = held;
    this.path = path;
    this.runs = runs;
    this.pairs = pairs;
    this.fingerprint = fingerprint;
  }

  public Path path() {
    return path;
  }

  /** Whether the file is yet to be written, and its frames are in memory. */
  public boolean isHeld() {
    return held != null;
  }

  /** The frames of a file that is held. None is compressed, and each fills its array. */
  public List<byte[]> frames(int partition) {
    return Objects.requireNonNull(held).get(partition);
  }

  /** The heap that a file takes while it is held, which for many partitions is mostly its index. */
  public long heldBytes() {
    long frames = 0;
    for (List<byte[]> ofPartition : Objects.requireNonNull(held)) {
      frames += ofPartition.size();
    }
    return bytes() + 24L * partitions() + 48 * frames;
  }

  /** Writes a file that is held. */
  public void writeOut() throws IOException {
    try (OutputStream out = new BufferedOutputStream(new FileOutputStream(path.toFile()))) {
      for (int partition = 0; partition < pairs.length; partition++) {
        for (byte[] frame : frames(partition)) {
          Frames.write(frame, out);
        }
      }
    }
  }

  public int partitions() {
    return pairs.length;
  }

  public int runs() {
    return runs.size();
  }

  /** An offset and a length for each run. */
  public long[] ranges(int partition) {
    long[] ranges = new long[2 * runs.size()];
    for (int run = 0; run < runs.size(); run++) {
      long[] bounds = runs.get(run);
      ranges[2 * run] = bounds[partition];
      ranges[2 * run + 1] = bounds[partition + 1] - bounds[partition];
    }
    return ranges;
  }

  public long pairs(int partition) {
    return pairs[partition];
  }

  public long pairs() {
    long all = 0;
    for (long count : pairs) {
      all += count;
    }
    return all;
  }

  public long bytes() {
    return runs.isEmpty() ? 0 : runs.get(runs.size() - 1)[pairs.length];
  }

  /** Equal for two files whose partitions hold the same pairs in the same order. */
  public long fingerprint() {
    return fingerprint;
  }
}
