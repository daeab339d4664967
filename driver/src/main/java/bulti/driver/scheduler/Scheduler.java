package bulti.driver.scheduler;

import bulti.core.message.BlockId;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.plan.ShuffleId;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.status.CacheStatus;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs on executors. It is given {@link Signal}s, and then told to {@link #settle}; one thread
 * at a time may call it. The same signals at the same times always give the same actions.
 */
public final class Scheduler {
  /** A time that does not come. */
  public static final long NEVER = Long.MAX_VALUE;

  private final Surroundings world;
  private final int taskCpus;
  private final Cluster cluster;
  private final CacheMap cache;
  private final Shuffles shuffles;
  private final Quarantine quarantine;
  private final Attempts attempts;
  private final Jobs jobs;
  private final Recovery recovery;
  private final Reports reports;
  private final LocalityWait localityWait;
  private final Placer placer;
  private final @Nullable Speculator speculator;
  private @Nullable Allocation allocation;
  private boolean started;

  /** In local mode there is one executor for good, so nothing is speculated or asked for. */
  public Scheduler(Settings settings, boolean local, Surroundings world) {
    this.world = world;
    taskCpus = SchedulerSettings.atLeastOne(settings, CoreSettings.TASK_CPUS);
    cluster = new Cluster(settings, world);
    cache = new CacheMap(world, cluster);
    shuffles = new Shuffles(world, cluster, cache);
    quarantine = new Quarantine(world, cluster, cache);
    attempts = new Attempts(world, cluster, shuffles);
    Tally tally = new Tally(world);
    jobs = new Jobs(world, cluster, cache, shuffles, quarantine, attempts, tally);
    recovery =
        new Recovery(settings, world, cluster, cache, shuffles, quarantine, attempts, tally, jobs);
    reports = new Reports(settings, world, cluster, shuffles, attempts, tally, jobs, recovery);
    localityWait = new LocalityWait(settings, cluster);
    placer = new Placer(settings, cluster, cache, attempts, jobs, localityWait);
    speculator =
        !local && settings.get(SchedulerSettings.SPECULATION)
            ? new Speculator(settings, jobs, placer)
            : null;
    allocation = local ? null : new Allocation(settings, world, cluster, jobs, recovery);
  }

  /** Takes in a signal. Tasks that it makes possible start with the next {@link #settle}. */
  public void handle(Signal signal) {
    if (signal instanceof Signal.TaskReported reported) {
      reports.take(reported.report());
    } else if (signal instanceof Signal.ResultGrew grew) {
      reports.resultGrew(grew.task(), grew.bytes());
    } else if (signal instanceof Signal.JobSubmitted submitted) {
      jobs.submit(submitted.job());
    } else if (signal instanceof Signal.BlockChanged changed) {
      blockChanged(changed);
    } else if (signal instanceof Signal.ExecutorAdded added) {
      add(added);
    } else if (signal instanceof Signal.Started start) {
      started = true;
      localityWait.expect(start.requestedCores());
    } else if (signal instanceof Signal.Halted halted) {
      halt(halted);
    } else if (signal instanceof Signal.Persisted persisted) {
      cache.persist(persisted.dataset());
    } else if (signal instanceof Signal.BackedWithDisk backed) {
      cache.backWithDisk(backed.dataset());
    } else if (signal instanceof Signal.Unpersisted unpersisted) {
      cache.unpersist(unpersisted.dataset(), unpersisted.done());
    } else if (signal instanceof Signal.ShuffleUnreachable unreachable) {
      shuffles.remove(unreachable.stage());
    } else if (signal instanceof Signal.LineageCut cut) {
      cache.cutLineage(cut.dataset());
    } else if (signal instanceof Signal.Purged purged) {
      purged(purged);
    } else if (signal instanceof Signal.ExecutorLost lost) {
      recovery.executorLost(lost.executor(), lost.blame(), lost.reason());
    } else if (signal instanceof Signal.HostDraining host) {
      cluster.setDraining(host.host(), host.draining());
    } else if (signal instanceof Signal.JobsCancelled cancelled) {
      jobs.cancel(cancelled.which(), cancelled.reason());
    } else if (signal instanceof Signal.StageCancelled cancelled) {
      jobs.cancelStage(cancelled.stage(), cancelled.reason());
    } else {
      kill((Signal.TaskKilled) signal);
    }
  }

  /**
   * Acts on the signals so far and on the clock, and returns when to be called again at the latest.
   */
  public long settle() {
    long now = world.now();
    long wake;
    do {
      wake = cluster.pardon(now);
      if (quarantine.advance() || jobs.hasChanged()) {
        jobs.reconcile();
        placer.tasksChanged();
        if (allocation != null) {
          allocation.tasksChanged();
        }
      }
      if (speculator != null) {
        wake = Math.min(wake, speculator.check(now));
      }
      wake = Math.min(wake, placer.place(now));
      if (allocation != null && started && !jobs.hasChanged()) {
        wake = Math.min(wake, allocation.check(now));
      }
    } while (jobs.hasChanged() || wake <= now);
    return wake;
  }

  /** Whether the attempt may commit its partition's output. A yes holds until it ends. */
  public boolean mayCommit(long task) {
    return attempts.mayCommit(task);
  }

  /** Whether the attempt is running, and its success would count. */
  public boolean isWanted(long task) {
    Attempt attempt = attempts.find(task);
    return attempt != null && attempt.disowned == null;
  }

  public boolean isRunning(long task) {
    return attempts.find(task) != null;
  }

  /** A shuffle's outputs in the order of their map partitions, or null if one is missing. */
  public @Nullable List<MapOutput> mapOutputs(ShuffleId shuffle) {
    ShuffleStage stage = shuffles.find(shuffle);
    return stage == null ? null : stage.listing();
  }

  /** The executors that hold a cached partition. */
  public List<ExecutorAddress> holders(BlockId block) {
    List<ExecutorAddress> holders = new ArrayList<>();
    for (CacheMap.Copy copy : cache.copies(block.dataset(), block.partition())) {
      holders.add(copy.holder().info.address());
    }
    return holders;
  }

  /** Where the asking executor should put copies of a block. */
  public List<ExecutorAddress> replicaTargets(String asker, BlockId block, int count) {
    Worker worker = cluster.find(asker);
    if (worker == null) {
      // It was written off, and what it computes may be out of date.
      return List.of();
    }
    List<Worker> holders = new ArrayList<>(List.of(worker));
    for (CacheMap.Copy copy : cache.copies(block.dataset(), block.partition())) {
      holders.add(copy.holder());
    }
    return cluster.replicaTargets(holders, count, block.dataset() + block.partition());
  }

  public CacheStatus cacheStatus(int dataset) {
    return cache.status(dataset);
  }

  public List<ExecutorStatus> executors() {
    List<ExecutorStatus> executors = new ArrayList<>();
    for (Worker worker : cluster.workers()) {
      ExecutorInfo info = worker.info;
      executors.add(
          new ExecutorStatus(
              info.address(),
              info.cores(),
              worker.running.size(),
              worker.cachedBytes,
              info.memoryBytes()));
    }
    return executors;
  }

  private void add(Signal.ExecutorAdded added) {
    ExecutorInfo info = added.info();
    if (cluster.knows(info.address().id())) {
      return;
    }
    if (info.cores() < taskCpus) {
      String why =
          "%s is %d, but an executor has only %d cores."
              .formatted(CoreSettings.TASK_CPUS.key(), taskCpus, info.cores());
      halt(new Signal.Halted(why, false));
      return;
    }
    long now = world.now();
    Worker worker = new Worker(info, added.rack(), added.port(), info.cores() / taskCpus, now);
    cluster.add(worker);
    localityWait.joined(worker, now);
    world.publish(new Event.ExecutorAdded(now, info));
  }

  private void halt(Signal.Halted halted) {
    allocation = null;
    jobs.halt(halted);
    if (halted.cancelled()) {
      // The application is ending, and will not wait for their reports.
      for (Worker worker : cluster.workers()) {
        for (Attempt attempt : new ArrayList<>(worker.running)) {
          attempts.end(attempt, TaskEnding.KILLED, "The application ended");
        }
      }
      cluster.disband();
    }
  }

  private void blockChanged(Signal.BlockChanged changed) {
    Worker worker = cluster.find(changed.executor());
    if (worker != null && !quarantine.holds(changed.status().block().dataset())) {
      cache.update(worker, changed.status());
    }
  }

  private void purged(Signal.Purged purged) {
    Worker worker = cluster.find(purged.executor());
    if (worker != null && purged.succeeded()) {
      quarantine.purged(purged.dataset(), worker);
    } else if (worker != null) {
      recovery.release(worker, "It could not drop cached partitions that are out of date.");
    }
  }

  private void kill(Signal.TaskKilled killed) {
    Attempt attempt = attempts.find(killed.task());
    if (attempt != null) {
      attempt.worker.port.kill(killed.task(), killed.interrupt(), killed.reason());
    }
  }
}
