package bulti.executor.records;

import bulti.executor.disk.FileRanges;
import bulti.executor.disk.FrameReader;
import bulti.executor.disk.LocalDirs;
import java.lang.ref.Cleaner;
import java.lang.ref.Reference;
import java.nio.file.Path;

/** Pairs that did not fit in memory, in buckets. The file goes with its task, unless it is kept. */
public final class Spill implements AutoCloseable {
  private final PartitionedFile file;
  private boolean kept;
  private volatile boolean gone;

  private Spill(PartitionedFile file) {
    this.file = file;
  }

  public static PartitionedWriter begin(Workspace workspace, int buckets) {
    return new PartitionedWriter(workspace, workspace.scratch().newFile("spill"), buckets);
  }

  public static Spill finish(Workspace workspace, PartitionedWriter writer) {
    Spill spill = new Spill(writer.finish());
    workspace.metrics().spilledBytes += spill.file.bytes();
    Workspace.Lifetime task = workspace.lifetime();
    task.onCompletion(spill);
    workspace.memory().onClose(() -> spill.endTask(task.cachesObjects()));
    return spill;
  }

  public long pairs(int bucket) {
    return file.pairs(bucket);
  }

  public PairReader read(int bucket) {
    FrameReader frames = new FrameReader(new FileRanges(file.path(), file.ranges(bucket)));
    return new PairReader(
        records -> {
          try {
            return frames.next(records);
          } finally {
            Reference.reachabilityFence(this);
          }
        });
  }

  /**
   * Keeps the file until the task has reported, and if the task caches objects, for as long as this
   * object or one of its readers can be reached.
   */
  public void keep() {
    kept = true;
  }

  /** Whether the file was kept, and has gone with its task. */
  public boolean isGone() {
    return gone;
  }

  @Override
  public void close() {
    if (!kept) {
      LocalDirs.delete(file.path());
    }
  }

  private void endTask(boolean cachedObjects) {
    Path path = file.path();
    if (kept && cachedObjects) {
      Unreachable.CLEANER.register(this, () -> LocalDirs.delete(path));
    } else if (kept) {
      gone = true;
      LocalDirs.delete(path);
    }
  }

  private static final class Unreachable {
    static final Cleaner CLEANER = Cleaner.create();
  }
}
