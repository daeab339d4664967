package bulti.executor.shuffle;

import bulti.core.log.Log;
import bulti.core.message.ShufflePort;
import bulti.core.plan.ShuffleId;
import bulti.executor.disk.Compression;
import bulti.executor.disk.DiskFailedException;
import bulti.executor.disk.FileRanges;
import bulti.executor.disk.Scratch;
import bulti.executor.pair.PartitionedFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * The map outputs that this executor wrote. Its calls read files on the caller's thread, and return
 * completed futures.
 */
public final class ShuffleStore implements ShufflePort {
  private static final Log LOG = Log.of(ShuffleStore.class);

  /** Files up to this size in all are taken to stay in the page cache. */
  private static final long CACHED_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final Scratch scratch;
  private final AtomicLong bytes = new AtomicLong();
  private final Map<Long, Output> outputs = new ConcurrentHashMap<>();

  public ShuffleStore(Scratch scratch) {
    this.scratch = scratch;
  }

  /** Where a map task's data file lies in one of its executor's folders. */
  static Path dataFile(Path folder, long task) {
    return folder.resolve("shuffle-" + task + ".data");
  }

  /** Writes the data file's index, and serves both from now on. */
  void add(ShuffleId shuffle, long task, PartitionedFile data) {
    BitSet filled = new BitSet();
    for (int partition = 0; partition < data.partitions(); partition++) {
      filled.set(partition, data.pairs(partition) > 0);
    }
    Path index = data.path().resolveSibling("shuffle-" + task + ".index");
    Output output = new Output(shuffle, data.path(), index, data.runs(), data.bytes(), filled);
    try {
      if (!filled.isEmpty()) {
        ShuffleIndex.write(data, index);
      }
    } catch (IOException e) {
      output.delete();
      throw new DiskFailedException(scratch, index, e);
    }
    outputs.put(task, output);
    bytes.addAndGet(output.bytes());
  }

  /** What suits the files that a task writes beside those held now. */
  public Compression compression() {
    return bytes.get() < CACHED_BYTES ? Compression.IF_HALVED : Compression.IF_A_THIRD_GOES;
  }

  /** Deletes the output of an attempt that did not succeed, if it has one. */
  public void discard(long task) {
    Output output = outputs.remove(task);
    if (output != null) {
      bytes.addAndGet(-output.bytes());
      output.delete();
    }
  }

  public void drop(ShuffleId shuffle) {
    outputs.forEach(
        (task, output) -> {
          if (output.shuffle().equals(shuffle)) {
            discard(task);
          }
        });
  }

  @Override
  public CompletableFuture<List<Extent>> locate(long[] tasks, int partition) {
    List<Extent> extents = new ArrayList<>();
    for (long task : tasks) {
      try {
        Output output = find(task);
        if (partition >= 0 && output.filled().get(partition)) {
          long[] ranges = ShuffleIndex.read(output.index(), output.runs(), partition);
          for (int i = 0; i < ranges.length; i += 2) {
            if (ranges[i + 1] > 0) {
              extents.add(new Extent(task, ranges[i], ranges[i + 1]));
            }
          }
        }
      } catch (IOException e) {
        LOG.warn("The index of task " + task + "'s shuffle output cannot be read: " + e);
        extents.add(new Extent(task, 0, -1));
      }
    }
    return CompletableFuture.completedFuture(extents);
  }

  @Override
  public CompletableFuture<List<byte[]>> read(List<Extent> extents) {
    long allowed = MAX_READ_BYTES;
    List<byte[]> contents = new ArrayList<>();
    for (Extent extent : extents) {
      if (extent.offset() < 0 || extent.length() < 0 || extent.length() > allowed) {
        return CompletableFuture.failedFuture(
            new IllegalArgumentException(
                "A read may ask for " + MAX_READ_BYTES + " bytes at most."));
      }
      allowed -= extent.length();
      byte[] content = new byte[(int) extent.length()];
      try {
        FileRanges.readFully(find(extent.task()).data(), extent.offset(), content, content.length);
        contents.add(content);
      } catch (IOException e) {
        LOG.warn("Task " + extent.task() + "'s shuffle output cannot be read: " + e);
        contents.add(new byte[0]);
      }
    }
    return CompletableFuture.completedFuture(contents);
  }

  private Output find(long task) throws IOException {
    Output output = outputs.get(task);
    if (output == null) {
      throw new IOException("This executor does not hold it.");
    }
    return output;
  }

  /**
   * One map task's files.
   *
   * @param filled the partitions with any pairs, so that asking for the others reads no file
   */
  private record Output(
      ShuffleId shuffle, Path data, Path index, int runs, long bytes, BitSet filled) {
    void delete() {
      Scratch.delete(data);
      Scratch.delete(index);
    }
  }
}
