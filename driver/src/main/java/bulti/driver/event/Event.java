package bulti.driver.event;

import bulti.core.message.BlockStatus;
import bulti.core.message.RemoteFailure;
import bulti.core.plan.CallSite;
import bulti.core.settings.Settings;
import bulti.core.task.TaskMetrics;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Something that happened in the application. An event holds no dataset, so a listener may keep it.
 * Every job, stage attempt and task that starts also ends, before the application does; a killed
 * task may end after its stage and job.
 */
public sealed interface Event {
  /** When, in milliseconds since the epoch. */
  long time();

  /**
   * Always the first event.
   *
   * @param webProxies where the cluster's proxies show the web pages; empty in local mode
   */
  record ApplicationStarted(
      long time,
      String id,
      @Nullable String attempt,
      String name,
      String user,
      Settings settings,
      List<String> webProxies)
      implements Event {}

  /** Always the last event. */
  record ApplicationEnded(long time, int exitCode) implements Event {}

  record ExecutorAdded(long time, ExecutorInfo executor) implements Event {}

  /** The executor is gone, and with it all that it had cached. */
  record ExecutorRemoved(long time, String executor, String reason) implements Event {}

  /**
   * A job was submitted.
   *
   * @param stages its result stage first; those that are never submitted were skipped
   */
  record JobStarted(
      long time, int job, CallSite site, List<StageInfo> stages, Map<String, String> properties)
      implements Event {}

  /**
   * A job ended.
   *
   * @param failure why it failed or was cancelled; null if it succeeded
   */
  record JobEnded(long time, int job, @Nullable String failure, boolean cancelled)
      implements Event {}

  /**
   * A stage begins an attempt. Attempts after the first make up for what was lost.
   *
   * @param tasks the number of partitions that the attempt sets out to compute
   * @param job the job on whose behalf it runs; later jobs may share it
   */
  record StageSubmitted(
      long time, StageInfo stage, int attempt, int tasks, int job, Map<String, String> properties)
      implements Event {}

  /**
   * A stage's attempt ended.
   *
   * @param failure null if it succeeded
   * @param accumulators what the stage's tasks added to each named accumulator
   */
  record StageEnded(
      long time,
      StageInfo stage,
      int attempt,
      @Nullable String failure,
      List<AccumulatorValue> accumulators)
      implements Event {}

  record TaskStarted(long time, TaskInfo task) implements Event {}

  /**
   * A task ended.
   *
   * @param reason one line on why it did not succeed; empty if it did
   * @param exception what it threw, if it did
   * @param metrics all zero if its executor was lost
   * @param accumulators what it added to each named accumulator
   */
  record TaskEnded(
      long time,
      TaskInfo task,
      TaskEnding ending,
      String reason,
      @Nullable RemoteFailure exception,
      TaskMetrics metrics,
      List<AccumulatorValue> accumulators)
      implements Event {}

  /**
   * A look at a task that has run for long.
   *
   * @param userFrame its innermost frame in the user's code; empty if it has none
   * @param waitingMillis for how long every look has found it there, using no processor
   */
  record TaskSampled(
      long time, long task, String userFrame, List<String> frames, long waitingMillis)
      implements Event {}

  /** An executor stored, moved or dropped a cached partition. */
  record BlockUpdated(long time, String executor, BlockStatus status) implements Event {}

  /** All cached partitions of a dataset are dropped; no event follows for each. */
  record DatasetUnpersisted(long time, int dataset) implements Event {}
}
