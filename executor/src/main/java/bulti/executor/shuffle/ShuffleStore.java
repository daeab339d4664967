package bulti.executor.shuffle;

import bulti.core.files.FileTrees;
import bulti.core.log.Log;
import bulti.core.message.ExecutorPort;
import bulti.core.message.ShufflePort;
import bulti.core.plan.ShuffleId;
import bulti.executor.disk.Compression;
import bulti.executor.disk.DiskFailedException;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.records.PartitionedFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The map outputs that this executor wrote, or took over from departed executors on its host. Its
 * calls read files on the caller's thread, and return completed futures.
 */
public final class ShuffleStore implements ShufflePort {
  private static final Log LOG = Log.of(ShuffleStore.class);
  private static final String PREFIX = "shuffle-";

  /** Files up to this size in all are taken to stay in the page cache. */
  private static final long CACHED_BYTES = Runtime.getRuntime().maxMemory() / 4;

  private final LocalDirs scratch;
  private final AtomicLong bytes = new AtomicLong();
  private final Map<Long, Output> outputs = new ConcurrentHashMap<>();

  private final HeldOutputs held;

  /** A store that keeps every output in files. */
  public ShuffleStore(LocalDirs scratch) {
    this(scratch, new MemoryBudget(0, 1));
  }

  /**
   * A store with no other process to serve, which holds outputs in what this budget has to spare.
   */
  public ShuffleStore(LocalDirs scratch, MemoryBudget budget) {
    this.scratch = scratch;
    this.held = new HeldOutputs(budget, this::write);
    budget.evictShufflesWith(held::evict);
  }

  /** Where a map task's data file lies in one of its executor's folders. */
  static Path dataFile(Path folder, long task) {
    return folder.resolve(PREFIX + task + ".data");
  }

  private static Path indexFile(Path folder, long task) {
    return folder.resolve(PREFIX + task + ".index");
  }

  /** Whether a file in a scratch folder belongs to a map output. */
  public static boolean isOutputFile(Path file) {
    return String.valueOf(file.getFileName()).startsWith(PREFIX);
  }

  /** How large an output may be to stay in memory. */
  long roomInMemory() {
    return held.room();
  }

  /** Serves an output from now on. */
  void add(ShuffleId shuffle, long task, PartitionedFile data) {
    try {
      if (!data.isHeld() || !held.tryAdd(shuffle, task, data)) {
        write(shuffle, task, data);
      }
    } catch (IOException e) {
      throw new DiskFailedException(scratch, data.path(), e);
    }
  }

  /** An output that is in memory, or else null. */
  @Nullable PartitionedFile findHeld(long task) {
    return held.find(task);
  }

  /** Writes the data file's index, and the file itself if it is held, and serves both. */
  private void write(ShuffleId shuffle, long task, PartitionedFile data) throws IOException {
    BitSet filled = new BitSet();
    for (int partition = 0; partition < data.partitions(); partition++) {
      filled.set(partition, data.pairs(partition) > 0);
    }
    Path index = indexFile(Objects.requireNonNull(data.path().getParent()), task);
    Output output = new Output(shuffle, data.path(), index, data.runs(), data.bytes(), filled);
    try {
      if (data.isHeld()) {
        data.writeOut();
      }
      if (!filled.isEmpty()) {
        ShuffleIndex.write(data, index);
      }
    } catch (IOException e) {
      output.delete();
      throw e;
    }
    serve(task, output);
  }

  /**
   * As {@link ExecutorPort#adoptMapOutputs}. The files are moved, which on one disk copies nothing,
   * so that a former holder that still lives has no way to them when it cleans up.
   */
  public Map<Long, Integer> adopt(List<Path> folders, Map<Long, ShuffleId> tasks) {
    Map<Long, Integer> adopted = new HashMap<>();
    tasks.forEach(
        (task, shuffle) -> {
          try {
            adopted.put(task, scratch.folders().indexOf(adopt(folders, task, shuffle)));
          } catch (IOException e) {
            LOG.warn("Task " + task + "'s shuffle output cannot be taken over: " + e);
          }
        });
    folders.forEach(LocalDirs::remove);
    return adopted;
  }

  /** Returns the folder that now holds the output. */
  private Path adopt(List<Path> folders, long task, ShuffleId shuffle) throws IOException {
    // An executor that was lost while it took them over may have parted the two files.
    Path dataFolder = folderWith(folders, folder -> dataFile(folder, task));
    Path foreignIndex = indexFile(folderWith(folders, folder -> indexFile(folder, task)), task);
    Path foreignData = dataFile(dataFolder, task);
    Path own = scratch.folderBeside(dataFolder);
    Output output =
        new Output(
            shuffle,
            dataFile(own, task),
            indexFile(own, task),
            ShuffleIndex.runs(foreignIndex),
            Files.size(foreignData),
            null);
    try {
      Files.move(foreignData, output.data());
      Files.move(foreignIndex, output.index());
    } catch (IOException e) {
      output.delete();
      throw e;
    }
    serve(task, output);
    return own;
  }

  private static Path folderWith(List<Path> folders, UnaryOperator<Path> file) throws IOException {
    for (Path folder : folders) {
      if (file.apply(folder).toFile().exists()) {
        return folder;
      }
    }
    throw new IOException("Its files are in none of " + folders);
  }

  private void serve(long task, Output output) {
    outputs.put(task, output);
    bytes.addAndGet(output.bytes());
  }

  /** What suits the files that a task writes beside those held now. */
  public Compression compression() {
    return bytes.get() < CACHED_BYTES ? Compression.IF_HALVED : Compression.IF_A_THIRD_GOES;
  }

  /** Deletes the output of an attempt that did not succeed, if it has one. */
  public void discard(long task) {
    held.discard(task);
    Output output = outputs.remove(task);
    if (output != null) {
      bytes.addAndGet(-output.bytes());
      output.delete();
    }
  }

  /** Lets go of the outputs in memory, which a stopped context would otherwise keep. */
  public void discardHeld() {
    held.discardAll();
  }

  public void drop(ShuffleId shuffle, Executor deleter) {
    List<Long> tasks = new ArrayList<>();
    held.addTasksOf(shuffle, tasks);
    outputs.forEach(
        (task, output) -> {
          if (output.shuffle().equals(shuffle)) {
            tasks.add(task);
          }
        });
    // Chosen first, so that outputs that are written anew in the meantime stay.
    deleter.execute(() -> tasks.forEach(this::discard));
  }

  @Override
  public CompletableFuture<List<Extent>> locate(long[] tasks, int partition) {
    List<Extent> extents = new ArrayList<>();
    for (long task : tasks) {
      try {
        long[] ranges = ranges(task, partition);
        for (int i = 0; i < ranges.length; i += 2) {
          if (ranges[i + 1] > 0) {
            extents.add(new Extent(task, ranges[i], ranges[i + 1]));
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
      try {
        contents.add(
            FileTrees.read(find(extent.task()).data(), extent.offset(), (int) extent.length()));
      } catch (IOException e) {
        LOG.warn("Task " + extent.task() + "'s shuffle output cannot be read: " + e);
        contents.add(new byte[0]);
      }
    }
    return CompletableFuture.completedFuture(contents);
  }

  private long[] ranges(long task, int partition) throws IOException {
    PartitionedFile inMemory = held.find(task);
    if (inMemory != null) {
      return inMemory.ranges(partition);
    }
    Output output = find(task);
    return partition >= 0 && output.mayHavePairs(partition)
        ? ShuffleIndex.read(output.index(), output.runs(), partition)
        : new long[0];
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
   * @param filled the partitions with any pairs, so that asking for the others reads no file; null
   *     if not known
   */
  private record Output(
      ShuffleId shuffle, Path data, Path index, int runs, long bytes, @Nullable BitSet filled) {
    boolean mayHavePairs(int partition) {
      return filled == null || filled.get(partition);
    }

    void delete() {
      LocalDirs.delete(data);
      LocalDirs.delete(index);
    }
  }
}
