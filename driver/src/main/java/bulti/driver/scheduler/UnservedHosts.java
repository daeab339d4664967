package bulti.driver.scheduler;

import bulti.driver.scheduler.ShuffleStage.Work;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The hosts that have map outputs and no executor. Tasks that need those outputs wait for one there
 * about as long as it would take to compute them again, and then they are computed again.
 */
final class UnservedHosts {
  /** Work of less than this is done again sooner than any executor starts. */
  private static final long SLIGHT_MILLIS = 1000;

  /** A sound host with room offers a container within this time. */
  private static final long SHORTEST_WAIT_MILLIS = 5000;

  /** A host that offers none in this time is full or gone. An executor's start gets as long. */
  private static final long LONGEST_WAIT_MILLIS = 60_000;

  private record Start(String host, long deadline) {}

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final MapOutputTracker shuffles;
  private final ActiveJobs jobs;

  /** The executors that have a place and have not joined yet. */
  private final Map<String, Start> starting = new HashMap<>();

  private final Set<String> lost = new HashSet<>();

  /** Until when a replacement should go to the host, though no task may need its outputs yet. */
  private final Map<String, Long> preferredUntil = new HashMap<>();

  private final Map<String, Long> neededSince = new HashMap<>();
  private final Set<String> needed = new HashSet<>();
  private final Set<String> wanted = new HashSet<>();

  UnservedHosts(
      SchedulerEnvironment environment,
      ClusterState cluster,
      MapOutputTracker shuffles,
      ActiveJobs jobs) {
    this.environment = environment;
    this.cluster = cluster;
    this.shuffles = shuffles;
    this.jobs = jobs;
  }

  /** How many of the hosts tasks are waiting for, as of the last {@link #check}. */
  int needed() {
    return needed.size();
  }

  /** The hosts that should get the next executors, as of the last {@link #check}. */
  Set<String> wanted() {
    return wanted;
  }

  void starting(String executor, String host) {
    if (!cluster.knows(executor)) {
      starting.put(executor, new Start(host, environment.now() + LONGEST_WAIT_MILLIS));
      lost.remove(host);
    }
  }

  /** The executor has joined, or never will. */
  void startEnded(String executor) {
    starting.remove(executor);
  }

  void hostLost(String host) {
    lost.add(host);
  }

  /** An executor has left the host, and the files of these wait there. */
  void vacated(String host, List<ExecutorState> departed) {
    neededSince.remove(host);
    Work work = Work.NONE;
    for (ExecutorState worker : departed) {
      for (ShuffleStage stage : worker.shuffles) {
        work = work.plus(stage.orphaned.getOrDefault(worker, Work.NONE));
      }
    }
    if (work.millis() >= SLIGHT_MILLIS) {
      preferredUntil.put(host, environment.now() + SHORTEST_WAIT_MILLIS);
    }
  }

  /** Gives up the outputs that are not worth waiting for, and returns when to look again. */
  long check(long now) {
    needed.clear();
    wanted.clear();
    if (jobs.isEmpty()) {
      neededSince.clear();
    }
    if (preferredUntil.isEmpty() && jobs.unserved().isEmpty()) {
      return Scheduler.NEVER;
    }
    long wake = Scheduler.NEVER;
    preferredUntil.values().removeIf(until -> until <= now);
    for (Map.Entry<String, Long> host : preferredUntil.entrySet()) {
      if (cluster.on(host.getKey()).isEmpty() && mayGetExecutor(host.getKey())) {
        wanted.add(host.getKey());
        wake = Math.min(wake, host.getValue());
      }
    }
    int slots = cluster.usableSlots();
    for (Map.Entry<String, Work> entry : neededWork().entrySet()) {
      String host = entry.getKey();
      neededSince.putIfAbsent(host, now);
      long deadline = deadline(host, entry.getValue(), slots, now);
      if (now < deadline) {
        needed.add(host);
        wanted.add(host);
        wake = Math.min(wake, deadline);
      } else if (slots == 0) {
        // Nothing could compute them either, and the next executor may come to this very host.
        needed.add(host);
      } else {
        giveUp(host);
      }
    }
    return wake;
  }

  private Map<String, Work> neededWork() {
    Map<String, Work> byHost = new LinkedHashMap<>();
    for (ShuffleStage stage : jobs.unserved()) {
      stage.orphaned.forEach((former, work) -> byHost.merge(former.host, work, Work::plus));
    }
    byHost.keySet().removeIf(host -> !cluster.on(host).isEmpty());
    return byHost;
  }

  private long deadline(String host, Work work, int slots, long now) {
    if (work.millis() < SLIGHT_MILLIS || !mayGetExecutor(host)) {
      return now;
    }
    long redoing = work.millis() / Math.max(1, Math.min(slots, work.tasks()));
    long deadline =
        neededSince.getOrDefault(host, now)
            + Math.max(SHORTEST_WAIT_MILLIS, Math.min(LONGEST_WAIT_MILLIS, redoing));
    for (Start start : starting.values()) {
      if (start.host().equals(host)) {
        deadline = Math.max(deadline, start.deadline());
      }
    }
    return deadline;
  }

  private boolean mayGetExecutor(String host) {
    return cluster.admits(host) && !lost.contains(host);
  }

  private void giveUp(String host) {
    wanted.remove(host);
    preferredUntil.remove(host);
    for (ShuffleStage stage : jobs.unserved()) {
      for (ExecutorState former : List.copyOf(stage.orphaned.keySet())) {
        if (former.host.equals(host)) {
          shuffles.loseAllOn(former, stage);
        }
      }
    }
    jobs.changed();
  }
}
