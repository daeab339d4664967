package bulti.driver.scheduler;

import bulti.core.settings.Settings;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Tells the supply how many executors are wanted and where, and gives back those that are not. */
final class ExecutorDemand {
  /** Counting waiting tasks by host takes time in proportion to them. */
  private static final long DEMAND_INTERVAL_MILLIS = 500;

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final ActiveJobs jobs;
  private final Recovery recovery;
  private final Handovers handovers;
  private final UnservedHosts unserved;
  private final @Nullable DynamicAllocation dynamicAllocation;
  private int target;
  private int sentExecutors;
  private Set<String> sentHosts = Set.of();
  private @Nullable Demand sent;
  private long nextDemand;
  private int clusterVersion;
  private boolean stale;

  ExecutorDemand(
      Settings settings,
      SchedulerEnvironment environment,
      ClusterState cluster,
      ActiveJobs jobs,
      Recovery recovery,
      Handovers handovers,
      UnservedHosts unserved) {
    this.environment = environment;
    this.cluster = cluster;
    this.jobs = jobs;
    this.recovery = recovery;
    this.handovers = handovers;
    this.unserved = unserved;
    target = SchedulerSettings.initialExecutors(settings);
    sentExecutors = target;
    dynamicAllocation =
        settings.get(SchedulerSettings.DYNAMIC)
            ? new DynamicAllocation(settings, environment, cluster, jobs, handovers)
            : null;
  }

  void tasksChanged() {
    stale = true;
  }

  /** Acts on the state after a round of placement, and returns when to look again. */
  long check(long now) {
    Set<ExecutorState> spare = new LinkedHashSet<>();
    boolean urgent = clusterVersion != cluster.version();
    if (dynamicAllocation != null && now >= dynamicAllocation.nextCheck()) {
      spare.addAll(dynamicAllocation.check(now));
      target = dynamicAllocation.target();
    }
    // Executors on draining hosts do no work, so they are replaced while they still serve data.
    int draining = 0;
    for (ExecutorState worker :
        cluster.anyDraining() ? cluster.workers() : List.<ExecutorState>of()) {
      if (!cluster.isDraining(worker.host) || spare.contains(worker)) {
        continue;
      }
      if (isDispensable(worker, spare)) {
        spare.add(worker);
      } else {
        draining++;
      }
    }
    int executors = target + draining;
    if (unserved.needed() > 0) {
      int wanted = cluster.workers().size() - spare.size() + unserved.needed();
      if (dynamicAllocation != null) {
        executors =
            Math.max(executors, Math.min(wanted - draining, dynamicAllocation.max()) + draining);
      }
      makeRoom(wanted - executors, spare);
    }
    urgent |= executors != sentExecutors || !unserved.wanted().equals(sentHosts);
    // The demand goes first, lest the supply replace what it is given back.
    if (urgent || !spare.isEmpty() || (stale && now >= nextDemand)) {
      demand(executors, now);
    }
    for (ExecutorState worker : spare) {
      recovery.release(worker, "It was idle and has been given back.");
    }
    long wake = stale ? nextDemand : Scheduler.NEVER;
    return dynamicAllocation == null ? wake : Math.min(wake, dynamicAllocation.nextCheck());
  }

  /** Gives back executors that have no use, so that as many can start where map outputs wait. */
  private void makeRoom(int executors, Set<ExecutorState> spare) {
    int goal = spare.size() + Math.min(executors, unserved.wanted().size());
    for (ExecutorState worker : cluster.workers()) {
      if (spare.size() < goal && isDispensable(worker, spare)) {
        spare.add(worker);
      }
    }
  }

  private boolean isDispensable(ExecutorState worker, Set<ExecutorState> spare) {
    return worker.running.isEmpty()
        && worker.cachedBlocks == 0
        && handovers.canSpare(worker, spare);
  }

  private void demand(int executors, long now) {
    Map<String, Integer> tasksByHost = new HashMap<>();
    if (cluster.workers().size() < executors) {
      for (TaskSet tasks : jobs.runnable()) {
        Objects.requireNonNull(tasks.queue).countByHost(tasksByHost);
      }
    }
    sentExecutors = executors;
    sentHosts = Set.copyOf(unserved.wanted());
    Demand demand =
        new Demand(executors, Map.copyOf(tasksByHost), cluster.avoidedHosts(), sentHosts);
    if (sent == null
        || sent.executors() != executors
        || !sent.tasksByHost().equals(demand.tasksByHost())
        || !sent.avoidedHosts().equals(demand.avoidedHosts())
        || !sent.shuffleHosts().equals(sentHosts)) {
      sent = demand;
      environment.demand(demand);
    }
    stale = false;
    clusterVersion = cluster.version();
    nextDemand = now + DEMAND_INTERVAL_MILLIS;
  }
}
