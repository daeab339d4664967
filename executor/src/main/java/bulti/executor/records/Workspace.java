package bulti.executor.records;

import bulti.core.bytes.CodecProvider;
import bulti.core.task.TaskMetrics;
import bulti.executor.disk.Compression;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.TaskMemory;

/** What a task's shuffles, tables and sorts work with. */
public record Workspace(
    CodecProvider codecs,
    TaskMemory memory,
    LocalDirs scratch,
    TaskMetrics metrics,
    Compression compression,
    Lifetime lifetime) {

  /** The life of the task. */
  public interface Lifetime {
    /** Throws if the task was cancelled. */
    void checkCancelled();

    void onCompletion(AutoCloseable cleanup);

    /** Whether the task may leave its records in the cache as they are. */
    boolean cachesObjects();
  }
}
