package bulti.driver.scheduler;

import bulti.driver.event.Event;
import bulti.driver.event.StageInfo;
import bulti.driver.scheduler.JobSpec.Failure;
import bulti.driver.stage.StageSpec;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The running jobs and the stages that they wait for. Which stages should run is never patched step
 * by step: after any change, {@link #reconcile} derives it afresh from what is done.
 */
final class ActiveJobs {
  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final CacheMap cache;
  private final MapOutputTracker shuffles;
  private final StaleCaches staleCaches;
  private final TaskAttempts attempts;
  private final AccumulatorTracker accumulatorTracker;
  private final Set<ResultStage> running = new LinkedHashSet<>();
  private Set<Stage> wanted = Set.of();
  private List<TaskSet> runnable = List.of();
  private final Set<ShuffleStage> unserved = new LinkedHashSet<>();
  private Signal.@Nullable Halted halted;
  private boolean changed;

  ActiveJobs(
      SchedulerEnvironment environment,
      ClusterState cluster,
      CacheMap cache,
      MapOutputTracker shuffles,
      StaleCaches staleCaches,
      TaskAttempts attempts,
      AccumulatorTracker accumulatorTracker) {
    this.environment = environment;
    this.cluster = cluster;
    this.cache = cache;
    this.shuffles = shuffles;
    this.staleCaches = staleCaches;
    this.attempts = attempts;
    this.accumulatorTracker = accumulatorTracker;
  }

  boolean isEmpty() {
    return running.isEmpty();
  }

  /** The stages whose tasks may start, those of older jobs first. */
  List<TaskSet> runnable() {
    return runnable;
  }

  /** The shuffles that tasks wait for because no executor serves some of their outputs. */
  Set<ShuffleStage> unserved() {
    return unserved;
  }

  /** Something was finished, lost or made pending. */
  void changed() {
    changed = true;
  }

  boolean hasChanged() {
    return changed;
  }

  void submit(JobSpec spec) {
    if (halted != null) {
      spec.observer().ended(failure(halted, spec), 0);
      spec.observer().settled();
      return;
    }
    ResultStage job = new ResultStage(spec);
    shuffles.register(job);
    accumulatorTracker.jobStarted(job);
    running.add(job);
    changed = true;
    List<StageInfo> stages = new ArrayList<>();
    for (StageSpec stage : spec.graph().shuffles()) {
      stages.add(stage.info());
    }
    stages.add(job.spec.info());
    Collections.reverse(stages);
    environment.publish(
        new Event.JobStarted(
            environment.now(),
            spec.id(),
            job.spec.info().site(),
            Collections.unmodifiableList(stages),
            spec.properties()));
    for (ShuffleStage parent : job.parents) {
      if (spec.basis() != JobSpec.NO_BASIS && parent.changedAt > spec.basis()) {
        end(job, Recovery.notDeterministic(parent));
      }
    }
    if (job.isComplete()) {
      end(job, null);
    }
  }

  void cancel(Predicate<JobSpec> which, String reason) {
    for (ResultStage job : new ArrayList<>(running)) {
      if (which.test(job.job)) {
        end(job, cancelled(job.job, reason));
      }
    }
  }

  void cancelStage(int id, String reason) {
    for (ResultStage job : waitingFor(id)) {
      end(job, cancelled(job.job, reason));
    }
  }

  void halt(Signal.Halted signal) {
    halted = signal;
    for (ResultStage job : new ArrayList<>(running)) {
      end(job, failure(signal, job.job));
    }
  }

  /** Fails every job that waits for the stage. */
  void fail(Stage stage, Failure failure) {
    List<ResultStage> failed = waitingFor(stage.spec.id());
    retire(stage, failure.toString());
    for (ResultStage job : failed) {
      end(job, failure);
    }
  }

  /** All of the stage's partitions are done. */
  void complete(Stage stage) {
    if (stage instanceof ResultStage job) {
      end(job, null);
    } else {
      retire(stage, null);
    }
  }

  void end(ResultStage job, @Nullable Failure failure) {
    if (!running.remove(job)) {
      return;
    }
    String reason = failure == null ? null : failure.toString();
    retire(job, reason);
    if (wanted.size() > 1) {
      retireUnwanted(reason == null ? "No job needs the stage any more." : reason);
    }
    shuffles.unlink(job);
    accumulatorTracker.jobEnded(job);
    job.ended = true;
    environment.publish(
        new Event.JobEnded(
            environment.now(), job.job.id(), reason, failure != null && failure.cancelled()));
    job.job.observer().ended(failure, shuffles.changes());
    job.tellIfSettled();
    shuffles.sweepIfPiledUp();
  }

  /** Starts the stages that have their inputs, and pauses those that have lost one. */
  void reconcile() {
    retireUnwanted("No job needs the stage any more.");
    List<TaskSet> ready = new ArrayList<>();
    unserved.clear();
    for (Stage stage : wanted) {
      TaskSet tasks = Objects.requireNonNull(stage.tasks);
      unserved.addAll(tasks.unserved);
      if (!tasks.waitingFor.isEmpty()) {
        int lost = tasks.waitingFor.get(0).spec.id();
        if (tasks.queue != null) {
          endAttempt(tasks, "Output of stage " + lost + " was lost and is being computed again.");
        }
      } else if (staleCaches.holdsAnyOf(stage.spec.shape())) {
        endAttempt(tasks, "Cached input is out of date and is being dropped.");
      } else if (tasks.unserved.isEmpty()) {
        beginAttempt(tasks);
        ready.add(tasks);
      }
    }
    runnable = ready;
    changed = false;
  }

  /** Finds the stages that jobs wait for, and ends the work on all others. */
  private void retireUnwanted(String reason) {
    Set<Stage> found = new LinkedHashSet<>();
    Deque<Stage> open = new ArrayDeque<>();
    for (ResultStage job : running) {
      open.add(job);
      while (!open.isEmpty()) {
        Stage stage = open.remove();
        if (found.add(stage)) {
          if (stage.tasks == null) {
            stage.tasks = new TaskSet(stage, job, cache);
          }
          stage.tasks.owner = job;
          for (ShuffleStage parent : stage.tasks.findMissingInputs()) {
            open.add(parent);
          }
        }
      }
    }
    for (Stage stage : wanted) {
      if (!found.contains(stage)) {
        retire(stage, reason);
      }
    }
    wanted = found;
  }

  private void beginAttempt(TaskSet tasks) {
    if (tasks.queue == null) {
      tasks.queue = new TaskQueue(tasks, cluster, cache);
      Stage stage = tasks.stage;
      JobSpec owner = tasks.owner.job;
      environment.publish(
          new Event.StageSubmitted(
              environment.now(),
              tasks.spec.info(),
              stage.attempts++,
              stage.size - stage.doneCount(),
              owner.id(),
              owner.properties()));
    }
  }

  private void endAttempt(TaskSet tasks, @Nullable String failure) {
    if (tasks.queue != null) {
      tasks.queue = null;
      environment.publish(
          new Event.StageEnded(
              environment.now(), tasks.spec.info(), tasks.stage.attempts - 1, failure, List.of()));
    }
  }

  private void retire(Stage stage, @Nullable String failure) {
    changed = true;
    TaskSet tasks = stage.tasks;
    if (tasks == null) {
      return;
    }
    stage.tasks = null;
    attempts.disown(
        tasks.live,
        tasks.owner.interruptsOnCancel(),
        failure == null ? "Stage finished" : "Stage cancelled");
    endAttempt(tasks, failure);
    for (ExecutorState worker : tasks.shippedTo) {
      if (!worker.lost) {
        worker.port.forgetStage(tasks.spec.key());
      }
    }
  }

  private List<ResultStage> waitingFor(int id) {
    List<ResultStage> found = new ArrayList<>();
    for (ResultStage job : running) {
      Set<Stage> seen = new HashSet<>();
      Deque<Stage> open = new ArrayDeque<>(List.of(job));
      while (!open.isEmpty()) {
        Stage stage = open.remove();
        if (stage.spec.id() == id) {
          found.add(job);
          break;
        }
        if (seen.add(stage) && stage.tasks != null) {
          open.addAll(stage.tasks.waitingFor);
        }
      }
    }
    return found;
  }

  private static Failure failure(Signal.Halted halt, JobSpec job) {
    return halt.cancelled() ? cancelled(job, halt.reason()) : Failure.aborted(halt.reason(), null);
  }

  private static Failure cancelled(JobSpec job, String reason) {
    return new Failure(true, ("Job " + job.id() + " cancelled " + reason).strip(), null);
  }
}
