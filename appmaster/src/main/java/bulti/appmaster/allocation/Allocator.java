package bulti.appmaster.allocation;

import bulti.appmaster.settings.YarnSettings;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongSupplier;
import org.apache.hadoop.yarn.api.records.Container;
import org.apache.hadoop.yarn.api.records.ContainerId;

/**
 * Keeps as many executors running or asked for as the driver wants. One thread tells it what has
 * happened and then calls {@link #reconcile}, which does what follows from that.
 */
public final class Allocator {

  static final long STARVATION_MILLIS = 3000;
  private static final int FAILURES_TO_AVOID_A_HOST = 2;

  /** What an allocator may do to YARN. */
  public interface Actions {
    /**
     * Asks for one container on one of these hosts, or unless it is strict, near them or anywhere.
     */
    void request(List<String> hosts, boolean strict);

    /** Withdraws one such request. */
    void withdraw(List<String> hosts);

    void launch(String executor, Container container);

    void release(ContainerId container);

    void avoid(Set<String> hosts);
  }

  private record Running(String executor, String host) {}

  private enum Phase {
    NEW,
    AWAITING_SPLITS,
    ALLOCATING,
    ENDED
  }

  private final AllocationRules rules;
  private final Actions actions;
  private final AllocationListener listener;
  private final LongSupplier clock;

  private final List<List<String>> requests = new ArrayList<>();
  private final Map<ContainerId, Running> running = new HashMap<>();
  private final Set<ContainerId> seen = new HashSet<>();
  private final Deque<Long> failureTimes = new ArrayDeque<>();
  private final Map<String, Integer> failuresByHost = new HashMap<>();
  private final Set<String> pardoned = new HashSet<>();
  private final Set<String> draining = new HashSet<>();
  private Set<String> avoided = Set.of();
  private Phase phase = Phase.NEW;
  private Demand demand;
  private int mostWanted;
  private int launched;
  private long waitingSince;
  private long askingSince;

  /**
   * Whether the requests that name hosts are strict, as they are at first. YARN relaxes the others
   * after a few heartbeats of other nodes, which can pass before the wanted node's next one.
   */
  private boolean strict;

  /** The clock counts milliseconds. */
  public Allocator(
      AllocationRules rules, Actions actions, AllocationListener listener, LongSupplier clock) {
    this.rules = rules;
    this.actions = actions;
    this.listener = listener;
    this.clock = clock;
    demand = new Demand(rules.firstExecutors(), Map.of(), Set.of());
    mostWanted = rules.firstExecutors();
  }

  /** Begins. With a node to spare, it pays to learn where the input is before choosing. */
  public void start(int clusterNodes) {
    if (phase != Phase.NEW) {
      return;
    }
    waitingSince = clock.getAsLong();
    if (rules.firstExecutors() > 0 && clusterNodes > rules.firstExecutors()) {
      phase = Phase.AWAITING_SPLITS;
      listener.awaitingSplits();
    } else {
      phase = Phase.ALLOCATING;
    }
  }

  public void demand(Demand next) {
    demand = next;
    mostWanted = Math.max(mostWanted, next.executors());
    pardoned.retainAll(next.avoidedHosts());
    if (phase != Phase.ENDED) {
      phase = Phase.ALLOCATING;
    }
  }

  /** YARN has met a request, a strict one or not. */
  public void granted(Container container, boolean strictly) {
    if (!seen.add(container.getId())) {
      return;
    }
    String host = container.getNodeId().getHost();
    if (!requests.isEmpty()) {
      // YARN has counted the grant against some request, which its client would otherwise send
      // again.
      List<String> met =
          requests.stream()
              .min(
                  Comparator.comparing((List<String> hosts) -> isStrict(hosts) != strictly)
                      .thenComparingInt(
                          hosts -> hosts.contains(host) ? 0 : hosts.isEmpty() ? 1 : 2))
              .orElseThrow();
      withdraw(met);
    }
    List<String> owed = hostsOwedAnExecutor();
    if (phase != Phase.ALLOCATING
        || running.size() + (owed.contains(host) ? 0 : owed.size()) >= demand.executors()
        || avoided.contains(host)
        || draining.contains(host)) {
      actions.release(container.getId());
      return;
    }
    String executor = rules.idPrefix() + ++launched;
    running.put(container.getId(), new Running(executor, host));
    waitingSince = clock.getAsLong();
    actions.launch(executor, container);
  }

  /** A container is gone. YARN may say so twice, and says so of released ones too. */
  public void ended(ContainerId container, ContainerEnd end) {
    Running gone = running.remove(container);
    if (gone == null) {
      return;
    }
    listener.ended(gone.executor(), end.blame(), end.reason());
    if (end.suspectsHost()) {
      failuresByHost.merge(gone.host(), 1, Integer::sum);
    }
    if (end.blame() == Blame.APPLICATION) {
      countFailure("executor " + gone.executor() + " on " + gone.host() + ": " + end.reason());
    }
  }

  /** Gives an executor's container back, which does not count as a failure. */
  public void release(String executor) {
    containerOf(executor)
        .ifPresent(
            container -> {
              running.remove(container);
              actions.release(container);
            });
  }

  /** Gives back the container of an executor that has failed without YARN's noticing. */
  public void abandon(String executor, ContainerEnd end) {
    containerOf(executor)
        .ifPresent(
            container -> {
              actions.release(container);
              ended(container, end);
            });
  }

  public void draining(String host, boolean isDraining) {
    if (isDraining ? draining.add(host) : draining.remove(host)) {
      listener.draining(host, isDraining);
    }
  }

  /** Gives back every container and asks for no more. */
  public void end() {
    phase = Phase.ENDED;
    List.copyOf(requests).forEach(this::withdraw);
    running.keySet().forEach(actions::release);
    running.clear();
  }

  /** Whether it needs the next word from YARN, or the clock, soon. */
  public boolean isWaiting() {
    return phase == Phase.AWAITING_SPLITS || !requests.isEmpty();
  }

  public void reconcile() {
    long now = clock.getAsLong();
    if (phase == Phase.AWAITING_SPLITS && now - waitingSince >= rules.splitWait().toMillis()) {
      phase = Phase.ALLOCATING;
    }
    if (phase != Phase.ALLOCATING) {
      return;
    }
    if (requests.isEmpty()) {
      waitingSince = now;
      askingSince = now;
    }
    boolean wasStrict = strict;
    boolean early = now - askingSince < rules.splitWait().toMillis();
    chooseAvoidedHosts(now);
    List<String> owed = hostsOwedAnExecutor();
    // No other host can serve the shuffle files. Meanwhile the other requests name none.
    strict = early || !owed.isEmpty();
    Map<String, Integer> tasks = new HashMap<>(strict && !early ? Map.of() : demand.tasksByHost());
    tasks.keySet().removeAll(avoided);
    tasks.keySet().removeAll(draining);
    Map<String, Integer> executors = new HashMap<>();
    running.values().forEach(executor -> executors.merge(executor.host(), 1, Integer::sum));
    owed.forEach(host -> executors.put(host, 1));
    int missing = Math.max(0, demand.executors() - running.size());
    List<List<String>> wanted = new ArrayList<>();
    owed.stream().limit(missing).forEach(host -> wanted.add(List.of(host)));
    int others = missing - wanted.size();
    wanted.addAll(
        HostPreferences.choose(others, others == 0 ? Map.of() : tasks, executors, rules.cores()));
    for (List<String> request : List.copyOf(requests)) {
      if ((strict != wasStrict && !request.isEmpty()) || !wanted.remove(request)) {
        withdraw(request);
      }
    }
    requests.addAll(wanted);
    wanted.forEach(hosts -> actions.request(hosts, isStrict(hosts)));
  }

  /** The hosts whose shuffle files wait for an executor, and that may have one. */
  private List<String> hostsOwedAnExecutor() {
    Set<String> hosts = new TreeSet<>(demand.shuffleHosts());
    running.values().forEach(executor -> hosts.remove(executor.host()));
    hosts.removeAll(avoided);
    hosts.removeAll(draining);
    return List.copyOf(hosts);
  }

  private boolean isStrict(List<String> hosts) {
    return strict && !hosts.isEmpty();
  }

  private void chooseAvoidedHosts(long now) {
    // They may be the only hosts there are, and a doubtful executor is better than none.
    boolean starving =
        now - waitingSince >= STARVATION_MILLIS
            && running.values().stream().allMatch(executor -> avoided.contains(executor.host()));
    if (starving) {
      failuresByHost.clear();
      pardoned.addAll(demand.avoidedHosts());
    }
    Set<String> hosts = new HashSet<>(demand.avoidedHosts());
    hosts.removeAll(pardoned);
    hosts.addAll(rules.excludedHosts());
    failuresByHost.forEach(
        (host, failures) -> {
          if (failures >= FAILURES_TO_AVOID_A_HOST) {
            hosts.add(host);
          }
        });
    if (!hosts.equals(avoided)) {
      avoided = hosts;
      actions.avoid(hosts);
    }
  }

  private void countFailure(String last) {
    long now = clock.getAsLong();
    failureTimes.add(now);
    Duration window = rules.failureWindow();
    while (window != null && now - failureTimes.element() > window.toMillis()) {
      failureTimes.remove();
    }
    long limit = rules.maxFailures() != null ? rules.maxFailures() : Math.max(3, 2L * mostWanted);
    if (failureTimes.size() >= limit) {
      end();
      listener.failed(
          failureTimes.size()
              + " executors have failed, which is the limit ("
              + YarnSettings.MAX_EXECUTOR_FAILURES.key()
              + "). The last was "
              + last);
    }
  }

  private void withdraw(List<String> request) {
    requests.remove(request);
    actions.withdraw(request);
  }

  private Optional<ContainerId> containerOf(String executor) {
    return running.entrySet().stream()
        .filter(entry -> entry.getValue().executor().equals(executor))
        .map(Map.Entry::getKey)
        .findAny();
  }
}
