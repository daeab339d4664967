package bulti.driver.scheduler;

import bulti.core.message.Outcome;
import bulti.core.message.RemoteFailure;
import bulti.core.message.TaskReport;
import bulti.core.message.TaskSpec;
import bulti.core.task.TaskMetrics;
import bulti.driver.event.Event;
import bulti.driver.event.Locality;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import bulti.driver.stage.StageSpec;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The attempts that have not reported yet: starts them, kills them and strikes them off. */
final class TaskAttempts {
  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final MapOutputTracker shuffles;
  private final Map<Long, TaskAttempt> running = new HashMap<>();
  private final List<ExecutorState> addressed = new ArrayList<>();
  private long nextId;

  TaskAttempts(SchedulerEnvironment environment, ClusterState cluster, MapOutputTracker shuffles) {
    this.environment = environment;
    this.cluster = cluster;
    this.shuffles = shuffles;
  }

  @Nullable TaskAttempt find(long id) {
    return running.get(id);
  }

  /** Takes a slot for the task. It leaves with the next {@link #send}. */
  void launch(TaskSet tasks, int index, ExecutorState worker, Locality locality, long now) {
    StageSpec spec = tasks.spec;
    Task task = tasks.task(index);
    task.speculated = !task.live.isEmpty();
    TaskInfo info =
        new TaskInfo(
            nextId++,
            spec.id(),
            tasks.stage.attempts - 1,
            tasks.stage.partition(index),
            task.attempts++,
            worker.id,
            worker.host,
            locality,
            task.speculated,
            now);
    TaskAttempt attempt = new TaskAttempt(tasks, task, worker, info);
    running.put(info.id(), attempt);
    tasks.started(attempt);
    cluster.occupy(worker, attempt);
    if (tasks.stage instanceof ResultStage job) {
      job.unreported++;
    }
    if (tasks.shippedTo.add(worker)) {
      worker.port.defineStage(spec.key(), spec.packed());
    }
    if (worker.outbox.isEmpty()) {
      addressed.add(worker);
    }
    worker.outbox.add(
        new TaskSpec(
            info.id(),
            spec.key(),
            info.stage(),
            info.stageAttempt(),
            info.partition(),
            info.attempt(),
            shuffles.epoch(),
            spec.shape().splitsOf(info.partition()),
            tasks.owner.job.properties()));
    environment.publish(new Event.TaskStarted(now, info));
  }

  /** Sends each executor its new tasks in one message. */
  void send() {
    for (int index = 0; index < addressed.size(); index++) {
      ExecutorState worker = addressed.get(index);
      List<TaskSpec> batch = worker.outbox;
      worker.outbox = new ArrayList<>();
      worker.port.launch(batch);
    }
    addressed.clear();
  }

  /** Kills these attempts. Whatever they report from now on does not count. */
  void disown(Collection<TaskAttempt> attempts, boolean interrupt, String reason) {
    if (attempts.isEmpty()) {
      return;
    }
    for (TaskAttempt attempt : new ArrayList<>(attempts)) {
      attempt.disowned = reason;
      attempt.tasks.stopped(attempt);
      attempt.worker.port.kill(attempt.info.id(), interrupt, reason);
    }
  }

  /** The first attempt to ask has the right until it ends. */
  boolean mayCommit(long id) {
    TaskAttempt attempt = running.get(id);
    if (attempt == null || attempt.disowned != null) {
      return false;
    }
    if (attempt.task.committer == null) {
      attempt.task.committer = attempt;
    }
    return attempt.task.committer == attempt;
  }

  /** Strikes off an attempt that has reported. */
  void end(TaskAttempt attempt, TaskEnding ending, String reason, TaskReport report) {
    RemoteFailure exception =
        ending == TaskEnding.FAILED && report.outcome() instanceof Outcome.Failed failed
            ? failed.failure()
            : null;
    List<byte[]> updates = new ArrayList<>(attempt.blockUpdates);
    updates.addAll(report.accumulators());
    end(attempt, ending, reason, exception, report.metrics(), updates);
  }

  /** Strikes off an attempt that will never report. */
  void end(TaskAttempt attempt, TaskEnding ending, String reason) {
    end(attempt, ending, reason, null, new TaskMetrics(), List.of());
  }

  private void end(
      TaskAttempt attempt,
      TaskEnding ending,
      String reason,
      @Nullable RemoteFailure exception,
      TaskMetrics metrics,
      List<byte[]> accumulators) {
    long now = environment.now();
    attempt.ended = true;
    running.remove(attempt.info.id());
    attempt.tasks.stopped(attempt);
    if (attempt.task.committer == attempt) {
      attempt.task.committer = null;
    }
    cluster.vacate(attempt.worker, attempt, now);
    environment.publish(
        new Event.TaskEnded(now, attempt.info, ending, reason, exception, metrics, List.of()),
        ending == TaskEnding.SUCCEEDED ? accumulators : List.of());
    if (attempt.tasks.stage instanceof ResultStage job) {
      job.unreported--;
      job.tellIfSettled();
    }
  }
}
