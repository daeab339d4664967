package bulti.driver.scheduler;

import bulti.core.message.BlockId;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.ShuffleCustody;
import bulti.core.message.ThreadStack;
import bulti.core.plan.ShuffleId;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * Runs jobs on executors. It is given {@link Signal}s, and then told to {@link #settle}; one thread
 * at a time may call it. The same signals at the same times always give the same actions.
 */
public final class Scheduler {
  /** A time that does not come. */
  public static final long NEVER = Long.MAX_VALUE;

  private final SchedulerEnvironment environment;
  private final int taskCpus;
  final ClusterState cluster;
  final CacheMap cache;
  final MapOutputTracker shuffles;
  private final StaleCaches staleCaches;
  private final TaskAttempts attempts;
  final AccumulatorTracker accumulatorTracker;
  final ActiveJobs jobs;
  final UnservedHosts unserved;
  private final Handovers handovers;
  final Recovery recovery;
  final TaskResults reports;
  final LocalityWait localityWait;
  private final TaskPlacer placer;
  private final @Nullable Speculator speculator;
  private @Nullable ExecutorDemand allocation;
  boolean started;

  /** In local mode there is one executor for good, so nothing is speculated or asked for. */
  public Scheduler(Settings settings, boolean local, SchedulerEnvironment environment) {
    this.environment = environment;
    taskCpus = SchedulerSettings.atLeastOne(settings, CoreSettings.TASK_CPUS);
    cluster = new ClusterState(settings, environment);
    cache = new CacheMap(environment, cluster);
    shuffles = new MapOutputTracker(environment, cluster, cache);
    staleCaches = new StaleCaches(environment, cluster, cache);
    attempts = new TaskAttempts(environment, cluster, shuffles);
    accumulatorTracker = new AccumulatorTracker(environment, staleCaches);
    jobs =
        new ActiveJobs(
            environment, cluster, cache, shuffles, staleCaches, attempts, accumulatorTracker);
    unserved = new UnservedHosts(environment, cluster, shuffles, jobs);
    handovers = new Handovers(environment, cluster, shuffles, jobs, unserved);
    recovery =
        new Recovery(
            settings,
            environment,
            cluster,
            cache,
            shuffles,
            handovers,
            staleCaches,
            attempts,
            accumulatorTracker,
            jobs);
    reports =
        new TaskResults(
            settings, environment, cluster, shuffles, attempts, accumulatorTracker, jobs, recovery);
    localityWait = new LocalityWait(settings, cluster);
    placer = new TaskPlacer(settings, cluster, cache, attempts, jobs, localityWait);
    speculator =
        !local && settings.get(SchedulerSettings.SPECULATION)
            ? new Speculator(settings, jobs, placer)
            : null;
    allocation =
        local
            ? null
            : new ExecutorDemand(
                settings, environment, cluster, jobs, recovery, handovers, unserved);
  }

  /** Takes in a signal. Tasks that it makes possible start with the next {@link #settle}. */
  public void handle(Signal signal) {
    signal.applyTo(this);
  }

  /**
   * Acts on the signals so far and on the clock, and returns when to be called again at the latest.
   */
  public long settle() {
    long now = environment.now();
    long wake;
    do {
      wake = cluster.pardon(now);
      if (staleCaches.advance() || jobs.hasChanged()) {
        jobs.reconcile();
        placer.tasksChanged();
        if (allocation != null) {
          allocation.tasksChanged();
        }
      }
      wake = Math.min(wake, unserved.check(now));
      if (speculator != null && !jobs.hasChanged()) {
        wake = Math.min(wake, speculator.check(now));
      }
      if (!jobs.hasChanged()) {
        wake = Math.min(wake, placer.place(now));
      }
      if (allocation != null && started && !jobs.hasChanged()) {
        wake = Math.min(wake, allocation.check(now));
      }
    } while (jobs.hasChanged() || wake <= now);
    handovers.advance();
    return wake;
  }

  /** Whether the attempt may commit its partition's output. A yes holds until it ends. */
  public boolean mayCommit(long task) {
    return attempts.mayCommit(task);
  }

  /** Whether the attempt is running, and its success would count. */
  public boolean isWanted(long task) {
    TaskAttempt attempt = attempts.find(task);
    return attempt != null && attempt.disowned == null;
  }

  /** Asks an executor for its threads; null if it is gone. */
  public @Nullable CompletableFuture<List<ThreadStack>> dumpThreads(String executor) {
    ExecutorState worker = cluster.find(executor);
    return worker == null ? null : worker.port.dumpThreads();
  }

  public boolean isRunning(long task) {
    return attempts.find(task) != null;
  }

  /** A shuffle's outputs in the order of their map partitions, or null if one is missing. */
  public @Nullable List<MapOutput> mapOutputs(ShuffleId shuffle) {
    ShuffleStage stage = shuffles.find(shuffle);
    return stage == null ? null : stage.listing();
  }

  /** Who serves the shuffle files that this executor held, or null if nobody does. */
  public @Nullable ShuffleCustody custodyOf(String executor) {
    return handovers.custodyOf(executor);
  }

  /** The executors that hold a cached partition. */
  public List<ExecutorAddress> holders(BlockId block) {
    List<ExecutorAddress> holders = new ArrayList<>();
    for (ExecutorState holder : cache.copies(block.dataset(), block.partition())) {
      holders.add(holder.info.address());
    }
    return holders;
  }

  /** Where the asking executor should put copies of a block. */
  public List<ExecutorAddress> replicaTargets(String asker, BlockId block, int count) {
    ExecutorState worker = cluster.find(asker);
    if (worker == null) {
      // It was written off, and what it computes may be out of date.
      return List.of();
    }
    List<ExecutorState> holders = new ArrayList<>(List.of(worker));
    holders.addAll(cache.copies(block.dataset(), block.partition()));
    return cluster.replicaTargets(holders, count, block.dataset() + block.partition());
  }

  void add(Signal.ExecutorAdded added) {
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
    long now = environment.now();
    ExecutorState worker =
        new ExecutorState(info, added.rack(), added.port(), info.cores() / taskCpus, now);
    cluster.add(worker);
    unserved.startEnded(worker.id);
    handovers.joined(worker);
    localityWait.joined(worker, now);
    environment.publish(new Event.ExecutorAdded(now, info));
  }

  void halt(Signal.Halted halted) {
    allocation = null;
    jobs.halt(halted);
    if (halted.cancelled()) {
      // The application is ending, and will not wait for their reports.
      for (ExecutorState worker : cluster.workers()) {
        for (TaskAttempt attempt : new ArrayList<>(worker.running)) {
          attempts.end(attempt, TaskEnding.KILLED, "The application ended");
        }
      }
      cluster.disband();
    }
  }

  void blockChanged(Signal.BlockChanged changed) {
    ExecutorState worker = cluster.find(changed.executor());
    if (worker != null && !staleCaches.holds(changed.status().block().dataset())) {
      cache.update(worker, changed.status());
    }
  }

  void purged(Signal.Purged purged) {
    ExecutorState worker = cluster.find(purged.executor());
    if (worker != null && purged.succeeded()) {
      staleCaches.purged(purged.dataset(), worker);
    } else if (worker != null) {
      recovery.release(worker, "It could not drop cached partitions that are out of date.");
    }
  }

  void adopted(Signal.OutputsAdopted adopted) {
    ExecutorState heir = cluster.find(adopted.executor());
    Map<Long, Integer> folders = adopted.folders();
    if (heir != null && folders != null) {
      handovers.finish(heir, folders);
    } else if (heir != null) {
      recovery.release(heir, "It could not take over the shuffle files on its host.");
    }
  }

  void kill(Signal.TaskKilled killed) {
    TaskAttempt attempt = attempts.find(killed.task());
    if (attempt != null) {
      attempt.worker.port.kill(killed.task(), killed.interrupt(), killed.reason());
    }
  }
}
