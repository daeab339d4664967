package bulti.driver.scheduler;

import bulti.core.message.BlockUpdates;
import bulti.core.message.MapOutput;
import bulti.core.message.Outcome;
import bulti.core.message.TaskReport;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.UserFrames;
import bulti.driver.scheduler.JobSpec.Failure;
import bulti.driver.status.Abbreviation;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Takes in what attempts report. The first success at a partition counts, and no other. */
final class TaskResults {
  private static final int LONGEST_SUMMARY = 300;

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final MapOutputTracker shuffles;
  private final TaskAttempts attempts;
  private final AccumulatorTracker accumulatorTracker;
  private final ActiveJobs jobs;
  private final Recovery recovery;
  private final boolean keepsDurations;
  private final long maxResultBytes;

  TaskResults(
      Settings settings,
      SchedulerEnvironment environment,
      ClusterState cluster,
      MapOutputTracker shuffles,
      TaskAttempts attempts,
      AccumulatorTracker accumulatorTracker,
      ActiveJobs jobs,
      Recovery recovery) {
    this.environment = environment;
    this.cluster = cluster;
    this.shuffles = shuffles;
    this.attempts = attempts;
    this.accumulatorTracker = accumulatorTracker;
    this.jobs = jobs;
    this.recovery = recovery;
    keepsDurations = settings.get(SchedulerSettings.SPECULATION);
    maxResultBytes = settings.get(CoreSettings.MAX_RESULT_SIZE);
  }

  void take(TaskReport report) {
    TaskAttempt attempt = attempts.find(report.task());
    if (attempt == null) {
      // A repeated report, or one from an executor that was written off.
      return;
    }
    Outcome outcome = report.outcome();
    if (attempt.disowned != null) {
      attempts.end(attempt, TaskEnding.KILLED, attempt.disowned, report);
      if (outcome instanceof Outcome.Failed failed) {
        recovery.logFailure(attempt, " before it was killed.", failed.failure());
      }
      recovery.requeue(attempt);
      if (attempt.tasks.stage instanceof ShuffleStage stage && stage.removed) {
        attempt.worker.port.dropShuffle(stage.shuffle);
      }
    } else if (outcome instanceof Outcome.Failed failed) {
      String thrown = Abbreviation.of(failed.failure().explanation(), LONGEST_SUMMARY);
      attempts.end(attempt, TaskEnding.FAILED, UserFrames.below(thrown, failed.failure()), report);
      recovery.taskFailed(attempt, failed);
    } else if (outcome instanceof Outcome.FetchFailed failed) {
      attempts.end(attempt, TaskEnding.FETCH_FAILED, failed.reason(), report);
      recovery.fetchFailed(attempt, failed);
    } else if (outcome instanceof Outcome.Abandoned abandoned) {
      attempts.end(attempt, TaskEnding.KILLED, abandoned.reason(), report);
      recovery.taskSetBack(attempt, abandoned.reason());
    } else {
      attempts.end(attempt, TaskEnding.SUCCEEDED, "", report);
      succeeded(attempt, report);
    }
  }

  /** It counts whatever becomes of the attempt, since others may read the partition. */
  void blockComputed(BlockUpdates computed) {
    TaskAttempt attempt = attempts.find(computed.task());
    if (attempt != null) {
      attempt.blockUpdates.addAll(computed.updates());
      accumulatorTracker.blockComputed(attempt, computed);
    }
  }

  /** Results count while they are made, so that those past the limit never reach the driver. */
  void resultGrew(long task, long bytes) {
    TaskAttempt attempt = attempts.find(task);
    if (attempt != null
        && attempt.disowned == null
        && attempt.tasks.stage instanceof ResultStage job) {
      admit(job, attempt.task.index, Math.max(bytes, job.weightOf(attempt.task.index)));
    }
  }

  private void succeeded(TaskAttempt attempt, TaskReport report) {
    TaskSet tasks = attempt.tasks;
    Task task = attempt.task;
    attempts.disown(task.live, true, "Another attempt succeeded");
    blameOtherHosts(attempt);
    if (keepsDurations) {
      tasks.durations.add(environment.now() - attempt.info.launchTime());
    }
    accumulatorTracker.succeeded(tasks, task.index, report.accumulators());
    if (tasks.stage instanceof ShuffleStage stage) {
      mapped(stage, attempt, ((Outcome.Mapped) report.outcome()).output());
    } else {
      collected((ResultStage) tasks.stage, task, ((Outcome.Collected) report.outcome()).chunks());
    }
    if (tasks.stage.isComplete()) {
      jobs.complete(tasks.stage);
    }
  }

  private void mapped(ShuffleStage stage, TaskAttempt attempt, MapOutput output) {
    int index = attempt.task.index;
    if (stage.contradicts(index, output)) {
      recovery.outputChanged(stage);
    }
    // All outputs of an executor share one address, however many copies the network made.
    stage.put(
        index,
        output.heldBy(attempt.worker.info.address(), output.folder()),
        environment.now() - attempt.info.launchTime());
    attempt.worker.shuffles.add(stage);
    shuffles.wrote(output);
  }

  private void collected(ResultStage job, Task task, List<byte[]> chunks) {
    long bytes = 0;
    for (byte[] chunk : chunks) {
      bytes += chunk.length;
    }
    if (admit(job, task.index, bytes)) {
      job.markDone(task.index);
      job.job.observer().result(task.index, chunks);
    }
  }

  /**
   * Counts a partition's result, and fails the job if that takes it past the limit. The limit is
   * for what the program asks for: the engine bounds its own samples.
   */
  private boolean admit(ResultStage job, int index, long bytes) {
    long total = job.weigh(index, bytes);
    if (maxResultBytes <= 0 || job.job.action().preparatory || total <= maxResultBytes) {
      return true;
    }
    String why =
        ("Total size of serialized results of %d tasks (%,d bytes) is bigger than %s (%,d bytes)."
                + " Save the data instead of collecting it, or raise that setting.")
            .formatted(
                job.weighedCount(), total, CoreSettings.MAX_RESULT_SIZE.key(), maxResultBytes);
    jobs.fail(job, Failure.aborted(why, null));
    return false;
  }

  private void blameOtherHosts(TaskAttempt success) {
    List<ExecutorState> failedOn = success.task.failedOn;
    if (!failedOn.isEmpty()) {
      Set<String> hosts = new LinkedHashSet<>();
      failedOn.forEach(worker -> hosts.add(worker.host));
      hosts.remove(success.worker.host);
      hosts.forEach(cluster::blame);
      failedOn.clear();
    }
  }
}
