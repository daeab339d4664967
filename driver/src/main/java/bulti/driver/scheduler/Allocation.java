package bulti.driver.scheduler;

import bulti.core.settings.Settings;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Tells the supply how many executors are wanted and where, and gives back those that are not. */
final class Allocation {
  /** Counting waiting tasks by host takes time in proportion to them. */
  private static final long DEMAND_INTERVAL_MILLIS = 500;

  private final Surroundings world;
  private final Cluster cluster;
  private final Jobs jobs;
  private final Recovery recovery;
  private final @Nullable Elasticity elasticity;
  private int target;
  private @Nullable Demand sent;
  private long nextDemand;
  private int clusterVersion;
  private boolean stale;

  Allocation(Settings settings, Surroundings world, Cluster cluster, Jobs jobs, Recovery recovery) {
    this.world = world;
    this.cluster = cluster;
    this.jobs = jobs;
    this.recovery = recovery;
    target = SchedulerSettings.initialExecutors(settings);
    elasticity =
        settings.get(SchedulerSettings.DYNAMIC)
            ? new Elasticity(settings, world, cluster, jobs)
            : null;
  }

  void tasksChanged() {
    stale = true;
  }

  /** Acts on the state after a round of placement, and returns when to look again. */
  long check(long now) {
    List<Worker> spare = new ArrayList<>();
    boolean urgent = clusterVersion != cluster.version();
    if (elasticity != null && now >= elasticity.nextCheck()) {
      spare.addAll(elasticity.check(now));
      urgent |= target != elasticity.target();
      target = elasticity.target();
    }
    // Executors on draining hosts do no work, so they are replaced while they still serve data.
    int draining = 0;
    for (Worker worker : cluster.anyDraining() ? cluster.workers() : List.<Worker>of()) {
      if (!cluster.isDraining(worker.host) || spare.contains(worker)) {
        continue;
      }
      if (worker.running.isEmpty() && worker.shuffles.isEmpty() && worker.cachedBlocks == 0) {
        spare.add(worker);
      } else {
        draining++;
      }
    }
    // The demand goes first, lest the supply replace what it is given back.
    if (urgent || !spare.isEmpty() || (stale && now >= nextDemand)) {
      demand(target + draining, now);
    }
    for (Worker worker : spare) {
      recovery.release(worker, "It was idle and has been given back.");
    }
    long wake = stale ? nextDemand : Scheduler.NEVER;
    return elasticity == null ? wake : Math.min(wake, elasticity.nextCheck());
  }

  private void demand(int executors, long now) {
    Map<String, Integer> tasksByHost = new HashMap<>();
    if (cluster.workers().size() < executors) {
      for (TaskSet tasks : jobs.runnable()) {
        Objects.requireNonNull(tasks.queue).countByHost(tasksByHost);
      }
    }
    Demand demand = new Demand(executors, Map.copyOf(tasksByHost), cluster.avoidedHosts());
    if (sent == null
        || sent.executors() != executors
        || !sent.tasksByHost().equals(demand.tasksByHost())
        || !sent.avoidedHosts().equals(demand.avoidedHosts())) {
      sent = demand;
      world.demand(demand);
    }
    stale = false;
    clusterVersion = cluster.version();
    nextDemand = now + DEMAND_INTERVAL_MILLIS;
  }
}
