package bulti.driver.simulation;

import static bulti.driver.simulation.Invariants.check;

import bulti.core.message.ExecutorAddress;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.plan.ShuffleId;
import bulti.driver.event.Event;
import bulti.driver.event.TaskInfo;
import bulti.driver.scheduler.Signal;
import bulti.driver.simulation.Invariants.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The map outputs that the driver has accepted, who holds each, and which it may give up. */
final class OutputLedger {
  private static final long SLIGHT_MILLIS = 1000;
  private static final long SHORTEST_WAIT_MILLIS = 5000;
  private static final long NOT_YET = Long.MAX_VALUE;

  private static final class Output {
    final ShuffleId shuffle;
    final TaskInfo task;
    final long millis;
    String holder;

    /** When its host was first without an executor, since it was last served. */
    long aloneSince = NOT_YET;

    Output(ShuffleId shuffle, TaskInfo task, long millis) {
      this.shuffle = shuffle;
      this.task = task;
      this.millis = millis;
      this.holder = task.executor();
    }
  }

  private final Simulation environment;
  private final Map<ShuffleId, Map<Integer, Output>> served = new HashMap<>();
  private final List<Output> orphans = new ArrayList<>();
  private final Map<String, Set<String>> living = new HashMap<>();
  private final Map<String, List<String>> orders = new HashMap<>();

  /** Hosts that were at some time lost, draining or avoided. */
  private final Set<String> doubtful = new HashSet<>();

  /** How many outputs were taken over, were not found by an heir, and were given up. */
  int adopted;

  int missed;
  int forgone;

  OutputLedger(Simulation environment) {
    this.environment = environment;
  }

  List<TaskInfo> served() {
    return allServed().stream().map(output -> output.task).toList();
  }

  int servedOf(ShuffleId shuffle) {
    return of(shuffle).size();
  }

  void joined(ExecutorAddress executor) {
    livingOn(executor.host()).add(executor.id());
  }

  void avoided(String host) {
    doubtful.add(host);
  }

  void accepted(ShuffleId shuffle, TaskInfo task) {
    of(shuffle)
        .put(task.partition(), new Output(shuffle, task, environment.now() - task.launchTime()));
  }

  void started(ShuffleId shuffle, TaskInfo task) {
    check(
        !environment.plan.isDeterministic() || !of(shuffle).containsKey(task.partition()),
        Name.ONLY_WHAT_WAS_LOST_RUNS_AGAIN,
        task);
    forgo(output -> output.shuffle.equals(shuffle) && output.task.partition() == task.partition());
  }

  void departed(Event.ExecutorRemoved removed) {
    String host = environment.executors.get(removed.executor()).address.host();
    livingOn(host).remove(removed.executor());
    orders.remove(removed.executor());
    for (Output output : allServed()) {
      if (output.holder.equals(removed.executor())) {
        of(output.shuffle).remove(output.task.partition());
        orphans.add(output);
      }
    }
    for (Output orphan : livingOn(host).isEmpty() ? orphans : List.<Output>of()) {
      if (orphan.task.host().equals(host) && orphan.aloneSince == NOT_YET) {
        orphan.aloneSince = environment.now();
        check(
            !environment.plan.isDeterministic() || !removed.reason().contains("given back"),
            Name.THE_LAST_SERVER_OF_A_HOSTS_OUTPUTS_IS_KEPT,
            removed);
      }
    }
  }

  /** The heir has been told to take these tasks' files from the folders, and to remove the rest. */
  void ordered(ExecutorAddress heir, List<String> folders, Set<Long> tasks) {
    for (String former : folders) {
      check(
          environment.executors.get(former).address.host().equals(heir.host())
              && !livingOn(heir.host()).contains(former),
          Name.ONLY_A_DEPARTED_NEIGHBOURS_FILES_ARE_TAKEN_OVER,
          heir);
    }
    orders.put(heir.id(), folders);
    forgo(output -> folders.contains(output.holder) && !tasks.contains(output.task.id()));
  }

  void before(Signal signal) {
    if (signal instanceof Signal.HostLost lost) {
      doubtful.add(lost.host());
    } else if (signal instanceof Signal.HostDraining draining) {
      doubtful.add(draining.host());
    } else if (signal instanceof Signal.OutputsAdopted answer
        && orders.containsKey(answer.executor())) {
      List<String> folders = orders.remove(answer.executor());
      for (Output output : takeOrphans(orphan -> folders.contains(orphan.holder))) {
        if (answer.folders().containsKey(output.task.id())) {
          output.holder = answer.executor();
          output.aloneSince = NOT_YET;
          of(output.shuffle).put(output.task.partition(), output);
          adopted++;
        } else {
          missed++;
        }
      }
    }
  }

  /** A task could not read. Returns whether that is news. */
  boolean unreadable(Outcome.FetchFailed failed) {
    MapOutput missing = failed.output();
    if (missing == null) {
      return false;
    }
    Predicate<Output> there = output -> output.holder.equals(missing.executor().id());
    boolean news =
        of(failed.shuffle())
            .values()
            .removeIf(there.and(output -> output.task.id() == missing.task()));
    if (news && failed.unreachable()) {
      served.values().forEach(outputs -> outputs.values().removeIf(there));
    }
    return news;
  }

  /** Only a host with no executor loses outputs, and costly ones only after a wait for one. */
  private void forgo(Predicate<Output> which) {
    for (Output output : takeOrphans(which)) {
      forgone++;
      boolean waited = environment.now() - output.aloneSince >= SHORTEST_WAIT_MILLIS;
      boolean excused = output.millis < SLIGHT_MILLIS || doubtful.contains(output.task.host());
      check(
          !environment.plan.isDeterministic()
              || (output.aloneSince != NOT_YET && (waited || excused)),
          Name.FINISHED_MAP_TASKS_DO_NOT_RUN_AGAIN_WHILE_THEIR_HOST_LIVES,
          output.task);
    }
  }

  private List<Output> takeOrphans(Predicate<Output> which) {
    List<Output> taken = new ArrayList<>();
    orphans.removeIf(orphan -> which.test(orphan) && taken.add(orphan));
    return taken;
  }

  private List<Output> allServed() {
    return served.values().stream().flatMap(outputs -> outputs.values().stream()).toList();
  }

  private Map<Integer, Output> of(ShuffleId shuffle) {
    return served.computeIfAbsent(shuffle, key -> new HashMap<>());
  }

  private Set<String> livingOn(String host) {
    return living.computeIfAbsent(host, key -> new HashSet<>());
  }
}
