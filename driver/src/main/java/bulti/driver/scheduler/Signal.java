package bulti.driver.scheduler;

import bulti.core.message.BlockStatus;
import bulti.core.message.BlockUpdates;
import bulti.core.message.ExecutorPort;
import bulti.core.message.TaskReport;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Everything that can change the scheduler's state, but for a request to commit. */
public sealed interface Signal {
  /** Each signal says what it does, so none can go unhandled. See {@link Scheduler#handle}. */
  void applyTo(Scheduler scheduler);

  /** The supply has asked for its first executors, with this many cores in all. */
  record Started(int requestedCores) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.started = true;
      scheduler.localityWait.expect(requestedCores);
    }
  }

  record JobSubmitted(JobSpec job) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.jobs.submit(job);
    }
  }

  /** Cancels the running jobs that match. The reason follows "Job N cancelled ". */
  record JobsCancelled(Predicate<JobSpec> which, String reason) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.jobs.cancel(which, reason);
    }
  }

  /** Cancels the jobs that wait for the stage. */
  record StageCancelled(int stage, String reason) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.jobs.cancelStage(stage, reason);
    }
  }

  record TaskKilled(long task, boolean interrupt, String reason) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.kill(this);
    }
  }

  record TaskReported(TaskReport report) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.reports.take(report);
    }
  }

  /** A running attempt has made this much of its result, and sent none of it yet. */
  record ResultGrew(long task, long bytes) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.reports.resultGrew(task, bytes);
    }
  }

  record ExecutorStarting(String executor, String host) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.unserved.starting(executor, host);
    }
  }

  record ExecutorAdded(ExecutorInfo info, @Nullable String rack, ExecutorPort port)
      implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.add(this);
    }
  }

  record ExecutorLost(String executor, Blame blame, String reason) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.unserved.startEnded(executor);
      scheduler.recovery.executorLost(executor, blame, reason);
    }
  }

  record HostLost(String host) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.unserved.hostLost(host);
    }
  }

  /**
   * An executor answered the order to take over map outputs.
   *
   * @param folders where it has each that it found, by task; null if the order failed
   */
  record OutputsAdopted(String executor, @Nullable Map<Long, Integer> folders) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.adopted(this);
    }
  }

  record HostDraining(String host, boolean draining) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.cluster.setDraining(host, draining);
    }
  }

  /** No job can run any more: the running ones and all later ones fail with this reason. */
  record Halted(String reason, boolean cancelled) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.halt(this);
    }
  }

  record BlockChanged(String executor, BlockStatus status) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.blockChanged(this);
    }
  }

  record BlockComputed(BlockUpdates updates) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.reports.blockComputed(updates);
    }
  }

  record Persisted(int dataset) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.cache.persist(dataset);
    }
  }

  /** What is cached of the dataset in memory alone must not be lost to eviction any more. */
  record BackedWithDisk(int dataset) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.cache.backWithDisk(dataset);
    }
  }

  /** Drops the dataset's cached partitions, and completes {@code done} when executors have. */
  record Unpersisted(int dataset, CompletableFuture<Boolean> done) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.accumulatorTracker.unpersisted(dataset);
      scheduler.cache.unpersist(dataset, done);
    }
  }

  /** The dataset's cached partitions are now all there is of it, whatever they were made from. */
  record LineageCut(int dataset) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.cache.cutLineage(dataset);
    }
  }

  /** An executor answered the order to drop a dataset that was made from changed input. */
  record Purged(int dataset, String executor, boolean succeeded) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.purged(this);
    }
  }

  /** The program has no more use for the shuffles that these datasets read. */
  record ShufflesDiscarded(Set<Integer> readers) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.shuffles.discard(readers);
    }
  }

  /** No job can ever read this stage's shuffle again. */
  record ShuffleUnreachable(int stage) implements Signal {
    @Override
    public void applyTo(Scheduler scheduler) {
      scheduler.shuffles.remove(stage);
    }
  }
}
