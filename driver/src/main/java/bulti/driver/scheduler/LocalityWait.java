package bulti.driver.scheduler;

import bulti.core.settings.Settings;

/** Delay scheduling: how long a stage leaves slots empty for the sake of running near its input. */
final class LocalityWait {
  /**
   * A stage with nothing running waits behind other jobs' tasks, of which it knows nothing, while
   * slots stand idle. It waits only this fraction of the time.
   */
  private static final int IDLE_DIVISOR = 10;

  private final ClusterState cluster;
  private final long cacheWait;
  private final long hostWait;
  private final long rackWait;
  private final long firstExecutorsWait;
  private int requestedCores;
  private long joinedCores;
  private long firstJoin = Scheduler.NEVER;
  private long latestJoin;

  LocalityWait(Settings settings, ClusterState cluster) {
    this.cluster = cluster;
    long wait = SchedulerSettings.millisOr(settings, SchedulerSettings.LOCALITY_WAIT, 0);
    cacheWait = SchedulerSettings.millisOr(settings, SchedulerSettings.CACHE_WAIT, wait);
    hostWait = SchedulerSettings.millisOr(settings, SchedulerSettings.HOST_WAIT, wait);
    rackWait = SchedulerSettings.millisOr(settings, SchedulerSettings.RACK_WAIT, wait);
    firstExecutorsWait =
        SchedulerSettings.millisOr(settings, SchedulerSettings.FIRST_EXECUTORS_WAIT, 0);
  }

  void expect(int cores) {
    requestedCores = cores;
  }

  void joined(ExecutorState worker, long now) {
    if (requestedCores == 0 || now < firstExecutorsDue()) {
      latestJoin = now;
    }
    firstJoin = Math.min(firstJoin, now);
    joinedCores += worker.info.cores();
  }

  /** When the stage may go on to its next level. */
  long nextLevelAt(TaskSet tasks, TaskQueue queue) {
    if (queue.level == 0) {
      return firstExecutorsDue();
    }
    if (queue.level == LocalityPass.ANY.level || queue.declinedAt == Scheduler.NEVER) {
      return Scheduler.NEVER;
    }
    long wait = queue.waitsForCache() ? cacheWait : 0;
    if (queue.level >= LocalityPass.CACHE_HOST.level && queue.waitsForHosts()) {
      wait = Math.max(wait, hostWait);
    }
    if (queue.level >= LocalityPass.RACK.level && cluster.spansRacks()) {
      wait += rackWait;
    }
    return queue.declinedAt + (tasks.live.isEmpty() ? wait / IDLE_DIVISOR : wait);
  }

  /** While the first executors keep arriving, the next may be on the host that a task wants. */
  private long firstExecutorsDue() {
    if (joinedCores == 0) {
      return Scheduler.NEVER;
    }
    return joinedCores >= requestedCores
        ? 0
        : Math.min(firstJoin + firstExecutorsWait, latestJoin + 3 * hostWait);
  }
}
