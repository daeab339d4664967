package bulti.driver.scheduler;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;

/** Dynamic allocation: more executors while tasks wait, fewer when they stand idle. */
final class DynamicAllocation {
  private static final long BUSY_CHECK_MILLIS = 100;
  private static final long IDLE_CHECK_MILLIS = 500;
  private static final long FOREVER = Long.MAX_VALUE / 8;

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final ActiveJobs jobs;
  private final Handovers handovers;
  private final int min;
  private final int max;
  private final double executorsPerTask;
  private final long backlogTimeout;
  private final long sustainedTimeout;
  private final long idleTimeout;
  private final long cachedTimeout;
  private final long shuffleTimeout;
  private int target;
  private long step = 1;
  private long growAt = Scheduler.NEVER;
  private long checkedAt;
  private long collectedAt;

  /** The first executors are kept until the first job, or for the idle time-out. */
  private long startUpEnd;

  DynamicAllocation(
      Settings settings,
      SchedulerEnvironment environment,
      ClusterState cluster,
      ActiveJobs jobs,
      Handovers handovers) {
    this.environment = environment;
    this.cluster = cluster;
    this.jobs = jobs;
    this.handovers = handovers;
    min = settings.get(SchedulerSettings.MIN_EXECUTORS);
    max = settings.find(SchedulerSettings.MAX_EXECUTORS).orElse(Integer.MAX_VALUE);
    target = SchedulerSettings.initialExecutors(settings);
    if (min < 0 || max < Math.max(1, target)) {
      throw new IllegalArgumentException(
          "Dynamic allocation needs 0 <= minExecutors (%d) <= initial executors (%d) <= maxExecutors (%d), and maxExecutors above 0."
              .formatted(min, target, max));
    }
    double ratio = settings.get(SchedulerSettings.ALLOCATION_RATIO);
    if (!(ratio > 0 && ratio <= 1)) {
      throw new IllegalArgumentException(
          SchedulerSettings.ALLOCATION_RATIO.key() + " must be above 0 and at most 1.");
    }
    int slots = settings.get(CoreSettings.EXECUTOR_CORES) / settings.get(CoreSettings.TASK_CPUS);
    executorsPerTask = ratio / Math.max(1, slots);
    backlogTimeout = SchedulerSettings.millisOr(settings, SchedulerSettings.BACKLOG_TIMEOUT, 0);
    sustainedTimeout =
        SchedulerSettings.millisOr(
            settings, SchedulerSettings.SUSTAINED_BACKLOG_TIMEOUT, backlogTimeout);
    idleTimeout = SchedulerSettings.millisOr(settings, SchedulerSettings.IDLE_TIMEOUT, 0);
    cachedTimeout =
        SchedulerSettings.millisOr(settings, SchedulerSettings.CACHED_IDLE_TIMEOUT, FOREVER);
    shuffleTimeout =
        SchedulerSettings.millisOr(settings, SchedulerSettings.SHUFFLE_IDLE_TIMEOUT, FOREVER);
    startUpEnd = environment.now() + idleTimeout;
  }

  int target() {
    return target;
  }

  int max() {
    return max;
  }

  long nextCheck() {
    if (!jobs.isEmpty()) {
      return checkedAt + BUSY_CHECK_MILLIS;
    }
    return target > min || cluster.workers().size() > min
        ? checkedAt + IDLE_CHECK_MILLIS
        : Scheduler.NEVER;
  }

  /** Moves the target, and returns the executors to give back. */
  Set<ExecutorState> check(long now) {
    checkedAt = now;
    long waiting = 0;
    long running = 0;
    for (TaskSet tasks : jobs.runnable()) {
      waiting += tasks.pending.cardinality() + Objects.requireNonNull(tasks.queue).copiesWanted();
      startUpEnd = 0;
    }
    for (ExecutorState worker : cluster.workers()) {
      running += worker.running.size();
    }
    int needed =
        (int) Math.max(min, Math.min(max, Math.ceil((waiting + running) * executorsPerTask)));
    if (waiting == 0) {
      growAt = Scheduler.NEVER;
      step = 1;
    } else if (growAt == Scheduler.NEVER) {
      // With no executor, waiting to see whether the backlog clears is pointless.
      growAt = cluster.workers().isEmpty() && target == 0 ? now : now + backlogTimeout;
    }
    if (needed < target && now >= startUpEnd) {
      target = needed;
      step = 1;
    } else if (needed > target && now >= growAt) {
      target = (int) Math.min(needed, Math.max(target, cluster.workers().size()) + step);
      step = target < needed ? 2 * step : 1;
      growAt = now + sustainedTimeout;
    } else if (needed > target) {
      target = Math.max(target, Math.min(needed, cluster.workers().size()));
    }
    return spare(now);
  }

  private Set<ExecutorState> spare(long now) {
    Set<ExecutorState> spare = new LinkedHashSet<>();
    for (ExecutorState worker : cluster.workers()) {
      long idle = now - worker.idleSince;
      if (cluster.workers().size() - spare.size() <= target
          || !worker.running.isEmpty()
          || idle < idleTimeout) {
        continue;
      }
      if ((worker.cachedBlocks == 0 || idle >= cachedTimeout)
          && (handovers.canSpare(worker, spare) || (idle >= shuffleTimeout && jobs.isEmpty()))) {
        spare.add(worker);
      } else if (collectedAt < worker.idleSince + idleTimeout
          || now - collectedAt >= 10 * idleTimeout) {
        // What it holds may be garbage that an idle driver has no cause to collect.
        collectedAt = now;
        environment.suggestCollection();
      }
    }
    return spare;
  }
}
