package bulti.core.message;

import bulti.core.plan.ShuffleId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** What the driver tells an executor. No call blocks, and calls take effect in order. */
public interface ExecutorPort {
  /** Ships a stage, before the first of its tasks on this executor. */
  void defineStage(long code, PackedStage stage);

  /** No more tasks of the stage will come unless it is defined again. Running ones go on. */
  void forgetStage(long code);

  /** Each attempt is answered by one {@link DriverPort#report}. */
  void launch(List<TaskSpec> tasks);

  void kill(long task, boolean interrupt, String reason);

  /** Deletes the shuffle's files. */
  void dropShuffle(ShuffleId shuffle);

  /**
   * Takes over map outputs from the folders of departed executors on this host, and removes those
   * folders.
   *
   * @param tasks the attempts whose files are wanted, each with its shuffle
   * @return for each attempt whose files were found, the index of the folder that now has them
   */
  CompletableFuture<Map<Long, Integer>> adoptMapOutputs(
      List<String> folders, Map<Long, ShuffleId> tasks);

  /**
   * The dataset's cached partitions move to disk when evicted, whatever level they were stored at.
   */
  void backWithDisk(int dataset);

  /** Drops the dataset's cached partitions. */
  CompletableFuture<?> dropDataset(int dataset);

  /** Drops this executor's copy of a broadcast. */
  CompletableFuture<?> dropBroadcast(long broadcast);

  /** Tasks launched after this call find the file in place. */
  void addFile(AddedFile file);

  /** What every thread of the executor's process is doing. */
  CompletableFuture<List<ThreadStack>> dumpThreads();

  /** Ends the executor and removes its scratch folders. */
  void shutdown();
}
