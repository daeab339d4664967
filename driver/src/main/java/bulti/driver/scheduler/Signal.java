package bulti.driver.scheduler;

import bulti.core.message.BlockStatus;
import bulti.core.message.ExecutorPort;
import bulti.core.message.TaskReport;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that can change the scheduler's state, but for a request to commit. */
public sealed interface Signal {
  /** The supply has asked for its first executors, with this many cores in all. */
  record Started(int requestedCores) implements Signal {}

  record JobSubmitted(JobSpec job) implements Signal {}

  /** Cancels the running jobs that match. The reason follows "Job N cancelled ". */
  record JobsCancelled(Predicate<JobSpec> which, String reason) implements Signal {}

  /** Cancels the jobs that wait for the stage. */
  record StageCancelled(int stage, String reason) implements Signal {}

  record TaskKilled(long task, boolean interrupt, String reason) implements Signal {}

  record TaskReported(TaskReport report) implements Signal {}

  /** A running attempt has made this much of its result, and sent none of it yet. */
  record ResultGrew(long task, long bytes) implements Signal {}

  record ExecutorAdded(ExecutorInfo info, @Nullable String rack, ExecutorPort port)
      implements Signal {}

  record ExecutorLost(String executor, Blame blame, String reason) implements Signal {}

  record HostDraining(String host, boolean draining) implements Signal {}

  /** No job can run any more: the running ones and all later ones fail with this reason. */
  record Halted(String reason, boolean cancelled) implements Signal {}

  record BlockChanged(String executor, BlockStatus status) implements Signal {}

  record Persisted(int dataset) implements Signal {}

  /** What is cached of the dataset in memory alone must not be lost to eviction any more. */
  record BackedWithDisk(int dataset) implements Signal {}

  /** Drops the dataset's cached partitions, and completes {@code done} when executors have. */
  record Unpersisted(int dataset, CompletableFuture<Boolean> done) implements Signal {}

  /** The dataset's cached partitions are now all there is of it, whatever they were made from. */
  record LineageCut(int dataset) implements Signal {}

  /** An executor answered the order to drop a dataset that was made from changed input. */
  record Purged(int dataset, String executor, boolean succeeded) implements Signal {}

  /** No job can ever read this stage's shuffle again. */
  record ShuffleUnreachable(int stage) implements Signal {}
}
