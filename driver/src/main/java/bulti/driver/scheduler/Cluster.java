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
final class Cluster {
  /** So many tasks that fail on a host and then succeed on another make it one to avoid. */
  private static final int STRIKES = 2;

  private final Surroundings world;
  private final boolean avoids;
  private final long avoidMillis;
  private final Map<String, Worker> workers = new LinkedHashMap<>();
  private final Set<String> gone = new HashSet<>();
  private final Set<Worker> free = new LinkedHashSet<>();
  private final Set<String> usableHosts = new HashSet<>();
  private final Set<String> racks = new HashSet<>();
  private final Set<String> draining = new HashSet<>();
  private final Map<String, Integer> strikes = new HashMap<>();

  /** Until when each host is avoided, earliest first. */
  private final Map<String, Long> avoided = new LinkedHashMap<>();

  private List<Worker> freed = new ArrayList<>();
  private int version;

  Cluster(Settings settings, Surroundings world) {
    this.world = world;
    avoids = settings.get(SchedulerSettings.AVOID_HOSTS);
    avoidMillis = SchedulerSettings.millisOr(settings, SchedulerSettings.AVOID_TIMEOUT, 0);
  }

  Collection<Worker> workers() {
    return workers.values();
  }

  @Nullable Worker find(String executor) {
    return workers.get(executor);
  }

  /** Whether the executor has been heard of, be it only of its loss. */
  boolean knows(String executor) {
    return workers.containsKey(executor) || gone.contains(executor);
  }

  /** Grows whenever a place that tasks may be waiting for goes away or comes back. */
  int version() {
    return version;
  }

  void add(Worker worker) {
    workers.put(worker.id, worker);
    admit(worker);
    if (usableHosts.isEmpty()) {
      refresh();
    }
  }

  @Nullable Worker remove(String executor) {
    gone.add(executor);
    Worker worker = workers.remove(executor);
    if (worker != null) {
      worker.lost = true;
      worker.usable = false;
      refresh();
    }
    return worker;
  }

  /** Forgets all executors, which are about to be ended and must be told nothing more. */
  void disband() {
    workers.clear();
    refresh();
  }

  void occupy(Worker worker, Attempt attempt) {
    worker.running.add(attempt);
    // Going to the back spreads successive small jobs over the cluster.
    free.remove(worker);
    if (worker.hasRoom()) {
      free.add(worker);
    }
  }

  void vacate(Worker worker, Attempt attempt, long now) {
    worker.running.remove(attempt);
    worker.idleSince = now;
    if (worker.hasRoom()) {
      free.add(worker);
      freed.add(worker);
    }
  }

  Set<Worker> free() {
    return free;
  }

  /** The executors with room: all of them, or those that gained some since the last call. */
  List<Worker> takeOffers(boolean all) {
    List<Worker> offers = all ? new ArrayList<>(free) : freed;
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
      avoided.put(host, world.now() + avoidMillis);
      world.warn("Tasks that fail on " + host + " succeed elsewhere, so it gets no more for now.");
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
  List<ExecutorAddress> replicaTargets(List<Worker> holders, int count, int seed) {
    List<Worker> others = new ArrayList<>(workers.values());
    others.removeIf(worker -> !worker.usable || holders.contains(worker));
    Collections.rotate(others, seed);
    Set<String> hosts = new HashSet<>();
    holders.forEach(holder -> hosts.add(holder.host));
    List<ExecutorAddress> targets = new ArrayList<>();
    List<ExecutorAddress> neighbours = new ArrayList<>();
    for (Worker worker : others) {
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

  private void admit(Worker worker) {
    worker.usable = !draining.contains(worker.host) && !avoided.containsKey(worker.host);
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
