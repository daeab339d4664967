package bulti.driver.scheduler;

import bulti.core.message.ExecutorAddress;
import bulti.core.settings.Settings;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The living executors, which of them have room, and the hosts that get no work. */
final class ClusterState {
  /** So many tasks that fail on a host and then succeed on another make it one to avoid. */
  private static final int STRIKES = 2;

  private final SchedulerEnvironment environment;
  private final boolean avoids;
  private final long avoidMillis;
  private final Map<String, ExecutorState> workers = new LinkedHashMap<>();
  private final Map<String, List<ExecutorState>> byHost = new HashMap<>();
  private final Set<String> gone = new HashSet<>();
  private final Set<ExecutorState> free = new LinkedHashSet<>();
  private final Set<String> usableHosts = new HashSet<>();
  private final Set<String> racks = new HashSet<>();
  private final Set<String> draining = new HashSet<>();
  private final Map<String, Integer> strikes = new HashMap<>();

  /** Until when each host is avoided, earliest first. */
  private final Map<String, Long> avoided = new LinkedHashMap<>();

  private List<ExecutorState> freed = new ArrayList<>();
  private int version;

  ClusterState(Settings settings, SchedulerEnvironment environment) {
    this.environment = environment;
    avoids = settings.get(SchedulerSettings.AVOID_HOSTS);
    avoidMillis = SchedulerSettings.millisOr(settings, SchedulerSettings.AVOID_TIMEOUT, 0);
  }

  Collection<ExecutorState> workers() {
    return workers.values();
  }

  @Nullable ExecutorState find(String executor) {
    return workers.get(executor);
  }

  /** The executors on a host, oldest first. */
  List<ExecutorState> on(String host) {
    return byHost.getOrDefault(host, List.of());
  }

  /** How many tasks can run at once. */
  int usableSlots() {
    int slots = 0;
    for (ExecutorState worker : workers.values()) {
      slots += worker.usable ? worker.slots : 0;
    }
    return slots;
  }

  /** Whether the host may be given tasks and executors. */
  boolean admits(String host) {
    return !draining.contains(host) && !avoided.containsKey(host);
  }

  /** Whether the executor has been heard of, be it only of its loss. */
  boolean knows(String executor) {
    return workers.containsKey(executor) || gone.contains(executor);
  }

  /** Grows whenever a place that tasks may be waiting for goes away or comes back. */
  int version() {
    return version;
  }

  void add(ExecutorState worker) {
    workers.put(worker.id, worker);
    byHost.computeIfAbsent(worker.host, host -> new ArrayList<>()).add(worker);
    admit(worker);
    if (usableHosts.isEmpty()) {
      refresh();
    }
  }

  @Nullable ExecutorState remove(String executor) {
    gone.add(executor);
    ExecutorState worker = workers.remove(executor);
    if (worker != null) {
      on(worker.host).remove(worker);
      worker.lost = true;
      worker.usable = false;
      refresh();
    }
    return worker;
  }

  /** Forgets all executors, which are about to be ended and must be told nothing more. */
  void disband() {
    workers.clear();
    byHost.clear();
    refresh();
  }

  void occupy(ExecutorState worker, TaskAttempt attempt) {
    worker.running.add(attempt);
    // Going to the back spreads successive small jobs over the cluster.
    free.remove(worker);
    if (worker.hasRoom()) {
      free.add(worker);
    }
  }

  void vacate(ExecutorState worker, TaskAttempt attempt, long now) {
    worker.running.remove(attempt);
    worker.idleSince = now;
    if (worker.hasRoom()) {
      free.add(worker);
      freed.add(worker);
    }
  }

  Set<ExecutorState> free() {
    return free;
  }

  /** The executors with room: all of them, or those that gained some since the last call. */
  List<ExecutorState> takeOffers(boolean all) {
    List<ExecutorState> offers = all ? new ArrayList<>(free) : freed;
    freed = new ArrayList<>();
    return offers;
  }

  Set<String> usableHosts() {
    return usableHosts;
  }

  boolean spansRacks() {
    return racks.size() > 1;
  }

  boolean isDraining(String host) {
    return draining.contains(host);
  }

  boolean anyDraining() {
    return !draining.isEmpty();
  }

  void setDraining(String host, boolean drains) {
    if (drains ? draining.add(host) : draining.remove(host)) {
      refresh();
    }
  }

  /** A task that failed on this host has succeeded on another, so the host was at fault. */
  void blame(String host) {
    if (avoids && !avoided.containsKey(host) && strikes.merge(host, 1, Integer::sum) >= STRIKES) {
      strikes.remove(host);
      avoided.put(host, environment.now() + avoidMillis);
      environment.warn(
          "Tasks that fail on " + host + " succeed elsewhere, so it gets no more for now.");
      refresh();
    }
  }

  Set<String> avoidedHosts() {
    return Set.copyOf(avoided.keySet());
  }

  /** Gives hosts that were avoided long enough another chance, and says when the next is due. */
  long pardon(long now) {
    while (!avoided.isEmpty()) {
      Map.Entry<String, Long> first = avoided.entrySet().iterator().next();
      if (first.getValue() > now) {
        return first.getValue();
      }
      avoided.remove(first.getKey());
      refresh();
    }
    return Scheduler.NEVER;
  }

  /** Up to {@code count} usable executors beside {@code holders}, on new hosts where possible. */
  List<ExecutorAddress> replicaTargets(List<ExecutorState> holders, int count, int seed) {
    List<ExecutorState> others = new ArrayList<>(workers.values());
    others.removeIf(worker -> !worker.usable || holders.contains(worker));
    Collections.rotate(others, seed);
    Set<String> hosts = new HashSet<>();
    holders.forEach(holder -> hosts.add(holder.host));
    List<ExecutorAddress> targets = new ArrayList<>();
    List<ExecutorAddress> neighbours = new ArrayList<>();
    for (ExecutorState worker : others) {
      (hosts.add(worker.host) ? targets : neighbours).add(worker.info.address());
    }
    targets.addAll(neighbours);
    return List.copyOf(targets.subList(0, Math.max(0, Math.min(count, targets.size()))));
  }

  private void refresh() {
    version++;
    readmitAll();
    if (usableHosts.isEmpty() && !avoided.isEmpty()) {
      // A doubtful host is better than none.
      workers.values().forEach(worker -> avoided.remove(worker.host));
      readmitAll();
    }
  }

  private void readmitAll() {
    free.clear();
    freed.clear();
    usableHosts.clear();
    racks.clear();
    workers.values().forEach(this::admit);
  }

  private void admit(ExecutorState worker) {
    worker.usable = admits(worker.host);
    if (worker.usable) {
      usableHosts.add(worker.host);
      if (worker.rack != null) {
        racks.add(worker.rack);
      }
    }
    if (worker.hasRoom()) {
      free.add(worker);
      freed.add(worker);
    }
  }
}
