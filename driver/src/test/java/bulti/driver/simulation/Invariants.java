package bulti.driver.simulation;

import bulti.core.message.BlockId;
import bulti.core.message.Outcome;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.ShuffleId;
import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.scheduler.Signal;
import bulti.driver.stage.StageSpec;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What must hold in every run. It judges from the messages, never from the scheduler's state. */
final class Invariants {
  /** A broken invariant is reported under its name. */
  enum Name {
    EVERY_JOB_ENDS,
    JOBS_FAIL_ONLY_FOR_CAUSE,
    EACH_RESULT_COUNTS_ONCE,
    EACH_COMMIT_COUNTS_ONCE,
    EACH_ACCUMULATOR_UPDATE_COUNTS_ONCE,
    RESULTS_FIT_TOGETHER,
    NO_TASK_RUNS_BEFORE_ITS_INPUTS_EXIST,
    NO_SLOT_IS_OVERSUBSCRIBED,
    ONLY_WHAT_WAS_LOST_RUNS_AGAIN,
    FINISHED_MAP_TASKS_DO_NOT_RUN_AGAIN_WHILE_THEIR_HOST_LIVES,
    ONLY_A_DEPARTED_NEIGHBOURS_FILES_ARE_TAKEN_OVER,
    THE_LAST_SERVER_OF_A_HOSTS_OUTPUTS_IS_KEPT,
    STAGES_SHIP_ONCE,
    ALL_THAT_STARTS_ENDS
  }

  private record Part(int stage, int partition) {}

  private final Simulation environment;
  private final Map<Long, TaskInfo> tasks = new HashMap<>();
  private final Set<Long> running = new HashSet<>();
  private final Set<Integer> openStages = new HashSet<>();
  private final Set<Part> counted = new HashSet<>();
  private final Map<Part, Long> committers = new HashMap<>();
  private final Map<Part, Integer> failures = new HashMap<>();
  private final Set<Integer> lostCommitters = new HashSet<>();

  final OutputLedger outputs;
  private final Map<BlockId, Set<String>> blocks = new HashMap<>();
  private Outcome.FetchFailed doubted;
  private int unreadable;

  Invariants(Simulation environment) {
    this.environment = environment;
    this.outputs = new OutputLedger(environment);
  }

  static void check(boolean holds, Name name, Object about) {
    if (!holds) {
      throw new AssertionError(name + " is broken by " + about);
    }
  }

  /** The scheduler is about to hear this. */
  void before(Signal signal) {
    outputs.before(signal);
    if (signal instanceof Signal.BlockChanged changed) {
      Set<String> holders = blocks.computeIfAbsent(changed.status().block(), b -> new HashSet<>());
      if (changed.status().held()) {
        holders.add(changed.executor());
      } else {
        holders.remove(changed.executor());
      }
    } else if (signal instanceof Signal.TaskReported reported
        && reported.report().outcome() instanceof Outcome.FetchFailed failed) {
      doubted = failed;
    }
  }

  void on(Event event) {
    if (event instanceof Event.TaskStarted started) {
      started(started.task());
    } else if (event instanceof Event.TaskEnded ended) {
      ended(ended);
    } else if (event instanceof Event.StageSubmitted stage) {
      check(openStages.add(stage.stage().id()), Name.ALL_THAT_STARTS_ENDS, event);
    } else if (event instanceof Event.StageEnded stage) {
      check(openStages.remove(stage.stage().id()), Name.ALL_THAT_STARTS_ENDS, event);
    } else if (event instanceof Event.ExecutorAdded added) {
      outputs.joined(added.executor().address());
    } else if (event instanceof Event.ExecutorRemoved removed) {
      outputs.departed(removed);
      blocks.values().forEach(holders -> holders.remove(removed.executor()));
    }
  }

  void granted(long task) {
    Long earlier = committers.put(part(tasks.get(task)), task);
    check(earlier == null || earlier == task, Name.EACH_COMMIT_COUNTS_ONCE, tasks.get(task));
  }

  void accumulated(byte[] update) {
    TaskInfo task = tasks.get(ByteBuffer.wrap(update).getLong());
    check(counted.add(part(task)), Name.EACH_ACCUMULATOR_UPDATE_COUNTS_ONCE, task);
  }

  void delivered(SimulatedJob job, int index) {
    boolean mayRepeat = job.redoable && !environment.plan.isDeterministic();
    check(
        !job.ended && (mayRepeat || !job.results.containsKey(index)),
        Name.EACH_RESULT_COUNTS_ONCE,
        "job " + job.id);
  }

  void ended(SimulatedJob job) {
    check(!job.ended, Name.EACH_RESULT_COUNTS_ONCE, "job " + job.id + ", which ended twice");
    if (job.failure != null) {
      check(hasCause(job), Name.JOBS_FAIL_ONLY_FOR_CAUSE, job.failure);
      return;
    }
    check(
        job.results.size() == job.partitions.size(), Name.EACH_RESULT_COUNTS_ONCE, "job " + job.id);
    Content all = Content.EMPTY;
    for (int index = 0; index < job.partitions.size(); index++) {
      TaskInfo task = tasks.get(job.results.get(index));
      check(task.partition() == job.partitions.get(index), Name.EACH_RESULT_COUNTS_ONCE, task);
      check(counted.contains(part(task)), Name.EACH_ACCUMULATOR_UPDATE_COUNTS_ONCE, task);
      all = all.with(environment.contents.get(task.id()));
    }
    if (job.earlier != null) {
      for (long task : job.earlier.results.values()) {
        all = all.with(environment.contents.get(task));
      }
    }
    check(!all.torn(), Name.RESULTS_FIT_TOGETHER, "job " + job.id);
  }

  /** Nothing more will happen. */
  void atRest(List<SimulatedJob> jobs) {
    for (SimulatedJob job : jobs) {
      check(job.ended && job.settled, Name.EVERY_JOB_ENDS, "job " + job.id);
    }
    check(running.isEmpty() && openStages.isEmpty(), Name.ALL_THAT_STARTS_ENDS, running);
    for (TaskInfo task : acceptedOutputs()) {
      check(counted.contains(part(task)), Name.EACH_ACCUMULATOR_UPDATE_COUNTS_ONCE, task);
    }
  }

  boolean isQuiet() {
    return running.isEmpty();
  }

  private List<TaskInfo> acceptedOutputs() {
    // An output made from input that then changed may have had its update taken back.
    return environment.plan.isDeterministic() ? outputs.served() : List.of();
  }

  private void started(TaskInfo task) {
    tasks.put(task.id(), task);
    running.add(task.id());
    SimulatedExecutor executor = environment.executors.get(task.executor());
    check(++executor.taken <= executor.slots, Name.NO_SLOT_IS_OVERSUBSCRIBED, task);
    StageSpec stage = environment.stages.get(task.stage());
    if (stage.shuffle() != null) {
      outputs.started(stage.shuffle(), task);
    }
    check(
        inputsExist(environment.plan.lastOf(stage), task.partition()),
        Name.NO_TASK_RUNS_BEFORE_ITS_INPUTS_EXIST,
        task);
  }

  private boolean inputsExist(PlanNode dataset, int partition) {
    if (!blocks.getOrDefault(new BlockId(dataset.id(), partition), Set.of()).isEmpty()) {
      return true;
    }
    for (int input = 0; input < dataset.parents().size(); input++) {
      if (dataset.isShuffled(input)
          && outputs.servedOf(new ShuffleId(dataset.id(), input))
              < dataset.parents().get(input).partitions()) {
        return false;
      }
    }
    for (Routes.Slice slice : dataset.routes().inputs(partition)) {
      if (!inputsExist(dataset.parents().get(slice.parent()), slice.partition())) {
        return false;
      }
    }
    return true;
  }

  private void ended(Event.TaskEnded event) {
    TaskInfo task = event.task();
    check(running.remove(task.id()), Name.ALL_THAT_STARTS_ENDS, task);
    environment.executors.get(task.executor()).taken--;
    ShuffleId shuffle = environment.stages.get(task.stage()).shuffle();
    boolean committed = committers.getOrDefault(part(task), -1L) == task.id();
    switch (event.ending()) {
      case SUCCEEDED -> {
        if (shuffle != null) {
          outputs.accepted(shuffle, task);
        }
      }
      case FETCH_FAILED -> unreadable += outputs.unreadable(doubted) ? 1 : 0;
      case FAILED, EXECUTOR_LOST -> {
        if (event.ending() == TaskEnding.FAILED || event.reason().equals(Faults.CRASH)) {
          failures.merge(part(task), 1, Integer::sum);
        }
      }
      case KILLED -> {}
    }
    if (committed) {
      // Where output cannot be rewritten, a commit that happened or may have happened is for good.
      boolean undone =
          event.ending() != TaskEnding.SUCCEEDED && event.ending() != TaskEnding.EXECUTOR_LOST;
      if (undone || environment.jobOf(task.stage()).redoable) {
        committers.remove(part(task));
      } else if (event.ending() == TaskEnding.EXECUTOR_LOST) {
        lostCommitters.add(task.stage());
      }
    }
  }

  private boolean hasCause(SimulatedJob job) {
    String message = job.failure.message();
    if (job.failure.cancelled()) {
      return job.cancelled;
    } else if (message.contains("not deterministic")) {
      return !environment.plan.isDeterministic() && (!job.redoable || job.earlier != null);
    } else if (message.contains("cannot be written twice")) {
      return lostCommitters.contains(job.graph.result().id());
    } else if (message.contains("could not read")) {
      return unreadable >= 4;
    }
    Set<Integer> stages = new HashSet<>(Set.of(job.graph.result().id()));
    job.graph.shuffles().forEach(stage -> stages.add(stage.id()));
    return message.contains("failed 4 times")
        && failures.entrySet().stream()
            .anyMatch(entry -> entry.getValue() >= 4 && stages.contains(entry.getKey().stage));
  }

  private static Part part(TaskInfo task) {
    return new Part(task.stage(), task.partition());
  }
}
