package bulti.driver.scheduler;

import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.settings.Settings;
import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.UserFrames;
import bulti.driver.scheduler.JobSpec.Failure;
import bulti.driver.supply.ExecutorPool.Blame;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes up for failed tasks, lost executors, unreadable outputs and outputs that changed. */
final class Recovery {
  /** A task that is turned back this often for no fault that can be found will never finish. */
  private static final int MAX_SETBACKS = 100;

  /** An executor that its peers cannot reach this often is given up, though it still reports. */
  private static final int MAX_UNREACHABLE = 2;

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final CacheMap cache;
  private final MapOutputTracker shuffles;
  private final Handovers handovers;
  private final StaleCaches staleCaches;
  private final TaskAttempts attempts;
  private final AccumulatorTracker accumulatorTracker;
  private final ActiveJobs jobs;
  private final int maxFailures;
  private final int maxUnreadable;

  Recovery(
      Settings settings,
      SchedulerEnvironment environment,
      ClusterState cluster,
      CacheMap cache,
      MapOutputTracker shuffles,
      Handovers handovers,
      StaleCaches staleCaches,
      TaskAttempts attempts,
      AccumulatorTracker accumulatorTracker,
      ActiveJobs jobs) {
    this.environment = environment;
    this.cluster = cluster;
    this.cache = cache;
    this.shuffles = shuffles;
    this.handovers = handovers;
    this.staleCaches = staleCaches;
    this.attempts = attempts;
    this.accumulatorTracker = accumulatorTracker;
    this.jobs = jobs;
    maxFailures = SchedulerSettings.atLeastOne(settings, SchedulerSettings.MAX_FAILURES);
    maxUnreadable = SchedulerSettings.atLeastOne(settings, SchedulerSettings.MAX_STAGE_ATTEMPTS);
  }

  /** An attempt that has been struck off threw. */
  void taskFailed(TaskAttempt attempt, Outcome.Failed failed) {
    if (failed.retry()) {
      countFailure(attempt, failed.input(), failed.failure());
      return;
    }
    logFailure(attempt, ".", failed.failure());
    String why = attempt.name() + " failed on " + attempt.place() + ", and no retry could help.";
    jobs.fail(attempt.tasks.stage, Failure.aborted(why, failed.failure()));
  }

  /** An attempt that has been struck off ended through no fault of its own. */
  void taskSetBack(TaskAttempt attempt, String reason) {
    if (++attempt.task.setbacks < MAX_SETBACKS) {
      requeue(attempt);
      return;
    }
    String why = attempt.name() + " was turned back " + MAX_SETBACKS + " times: " + reason;
    jobs.fail(attempt.tasks.stage, Failure.aborted(why, null));
  }

  void fetchFailed(TaskAttempt attempt, Outcome.FetchFailed failed) {
    TaskSet tasks = attempt.tasks;
    ShuffleStage source = shuffles.find(failed.shuffle());
    MapOutput output = failed.output();
    if (source != null) {
      tasks.demand(source);
    }
    int index = source == null || output == null ? -1 : source.indexOf(output);
    ExecutorState holder = output == null ? null : cluster.find(output.executor().id());
    if (source == null || holder == null || index < 0) {
      // The loss of the output, or of its holder, is known already.
      taskSetBack(attempt, failed.reason());
      return;
    }
    shuffles.lose(source, index);
    requeue(attempt);
    String what =
        "output %d of stage %d (%s) on executor %s: %s"
            .formatted(
                index, source.spec.id(), source.spec.info().site(), holder.id, failed.reason());
    int times = tasks.unreadable.merge(List.of(source.spec.id(), index), 1, Integer::sum);
    if (times >= maxUnreadable) {
      String why = "In " + times + " tries stage " + tasks.spec.id() + " could not read " + what;
      jobs.fail(tasks.stage, Failure.aborted(why, null));
    } else {
      environment.warn(attempt.name() + " waits for the recomputation of " + what);
    }
    if (failed.unreachable()) {
      shuffles.loseAllOn(holder);
      if (++holder.timesUnreachable >= MAX_UNREACHABLE) {
        release(holder, "Other executors cannot reach it.");
      }
    }
  }

  /** Writes an executor off and has it ended. */
  void release(ExecutorState worker, String reason) {
    executorLost(worker.id, Blame.CLUSTER, reason);
    environment.release(worker.id);
  }

  void executorLost(String executor, Blame blame, String reason) {
    ExecutorState worker = cluster.remove(executor);
    if (worker == null) {
      return;
    }
    jobs.changed();
    cache.removeAllOn(worker);
    handovers.departed(worker);
    for (TaskAttempt attempt : new ArrayList<>(worker.running)) {
      boolean wasCommitting = attempt.task.committer == attempt;
      attempts.end(attempt, TaskEnding.EXECUTOR_LOST, reason);
      if (attempt.disowned != null) {
        requeue(attempt);
      } else if (wasCommitting
          && attempt.tasks.stage instanceof ResultStage job
          && !job.job.redoable()) {
        String why =
            "%s was committing its output when %s was lost, and this output cannot be written twice: %s"
                .formatted(attempt.name(), attempt.place(), reason);
        jobs.fail(job, Failure.aborted(why, null));
      } else if (blame == Blame.APPLICATION) {
        countFailure(attempt, " The executor was lost: " + reason, null);
      } else {
        requeue(attempt);
      }
    }
    environment.publish(new Event.ExecutorRemoved(environment.now(), executor, reason));
  }

  /** Makes the attempt's partition pending, if it is still wanted and nothing else runs it. */
  void requeue(TaskAttempt attempt) {
    if (attempt.tasks.stage.tasks == attempt.tasks) {
      attempt.tasks.reconsider(attempt.task.index);
      jobs.changed();
    }
  }

  /** A recomputed output differs from the one that was read: undoes all that was made from it. */
  void outputChanged(ShuffleStage origin) {
    environment.warn(
        "Stage %d (%s) gave other output when it was computed again, so all that read it runs again."
            .formatted(origin.spec.id(), origin.spec.info().site()));
    jobs.changed();
    List<ResultStage> spoiled = new ArrayList<>();
    Deque<ShuffleStage> open = new ArrayDeque<>(List.of(origin));
    while (!open.isEmpty()) {
      ShuffleStage changed = open.remove();
      if (!changed.retract()) {
        continue;
      }
      shuffles.markChanged(changed);
      cache.madeFrom(changed.spec.id()).forEach(staleCaches::add);
      for (Stage reader : changed.readers) {
        for (int index = 0; index < reader.size; index++) {
          if (!reader.spec.shape().reads(reader.partition(index), changed.spec.id())) {
            continue;
          }
          if (reader instanceof ResultStage job && isFinal(job, index)) {
            spoiled.add(job);
            break;
          }
          undo(reader, index);
          if (reader instanceof ShuffleStage next && open.peekLast() != next) {
            open.add(next);
          }
        }
      }
    }
    for (ResultStage job : spoiled) {
      jobs.end(job, notDeterministic(origin));
    }
  }

  static Failure notDeterministic(ShuffleStage stage) {
    return Failure.aborted(
        ("Its input is not deterministic. Lost output of stage %d (%s) came out differently when it"
                + " was computed again, and results made from the first had already been handed"
                + " over or published. Make that code repeatable, or checkpoint the RDD before"
                + " its shuffle.")
            .formatted(stage.spec.id(), stage.spec.info().site()),
        null);
  }

  private static boolean isFinal(ResultStage job, int index) {
    if (job.job.basis() != JobSpec.NO_BASIS) {
      return true;
    }
    return !job.job.redoable()
        && (job.isDone(index) || (job.tasks != null && job.tasks.task(index).committer != null));
  }

  private void undo(Stage stage, int index) {
    accumulatorTracker.retract(stage, index);
    TaskSet tasks = stage.tasks;
    if (tasks != null) {
      attempts.disown(tasks.task(index).live, true, "Its input has changed");
      tasks.reconsider(index);
    }
    if (stage instanceof ShuffleStage shuffle) {
      shuffles.lose(shuffle, index);
    } else {
      stage.undo(index);
    }
  }

  private void countFailure(TaskAttempt attempt, String detail, @Nullable RemoteFailure exception) {
    List<ExecutorState> failedOn = attempt.task.failedOn;
    failedOn.add(attempt.worker);
    RemoteFailure first = attempt.task.firstFailure;
    if (first == null) {
      attempt.task.firstFailure = exception;
    }
    if (failedOn.size() < maxFailures) {
      logFailure(attempt, " and is tried again." + detail, exception);
      requeue(attempt);
      return;
    }
    logFailure(attempt, "." + detail, exception);
    String why =
        "%s failed %d times, most recently on %s.%s"
            .formatted(attempt.name(), failedOn.size(), attempt.place(), detail);
    // A later attempt may only trip over what the first left, such as a class that did not load.
    if (first != null && (exception == null || !first.summary().equals(exception.summary()))) {
      why += "\nThe first attempt threw " + UserFrames.below(first.explanation(), first);
    }
    jobs.fail(attempt.tasks.stage, Failure.aborted(why, exception));
  }

  void logFailure(TaskAttempt attempt, String sequel, @Nullable RemoteFailure exception) {
    String trace = exception == null ? "" : " " + exception.trace().strip();
    environment.warn(attempt.name() + " failed on " + attempt.place() + sequel + trace);
  }
}
