package bulti.driver.scheduler;

import bulti.core.settings.Settings;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Asks for a second attempt at tasks that take far longer than most of their stage. */
final class Speculator {
  private final ActiveJobs jobs;
  private final TaskPlacer placer;
  private final long interval;
  private final long minRuntime;
  private final double multiplier;
  private final double quantile;
  private long nextCheck;

  Speculator(Settings settings, ActiveJobs jobs, TaskPlacer placer) {
    this.jobs = jobs;
    this.placer = placer;
    interval =
        Math.max(
            1, SchedulerSettings.millisOr(settings, SchedulerSettings.SPECULATION_INTERVAL, 0));
    minRuntime = SchedulerSettings.millisOr(settings, SchedulerSettings.SPECULATION_MIN_RUNTIME, 0);
    multiplier = settings.get(SchedulerSettings.SPECULATION_MULTIPLIER);
    quantile = settings.get(SchedulerSettings.SPECULATION_QUANTILE);
  }

  /** Looks for stragglers if it is time to, and returns when to look next. */
  long check(long now) {
    if (jobs.runnable().isEmpty()) {
      return Scheduler.NEVER;
    }
    if (now >= nextCheck) {
      nextCheck = now + interval;
      for (TaskSet tasks : jobs.runnable()) {
        check(tasks, now);
      }
    }
    return nextCheck;
  }

  private void check(TaskSet tasks, long now) {
    List<Long> durations = tasks.durations;
    if (durations.isEmpty() || tasks.stage.doneCount() < (int) (quantile * tasks.stage.size)) {
      return;
    }
    // Nearly sorted from the last check, which this sort handles in linear time.
    Collections.sort(durations);
    double limit = Math.max((double) minRuntime, multiplier * durations.get(durations.size() / 2));
    for (TaskAttempt attempt : tasks.live) {
      Task task = attempt.task;
      if (!task.speculated && task.committer == null && now - attempt.info.launchTime() > limit) {
        task.speculated = true;
        Objects.requireNonNull(tasks.queue).addCopy(task);
        placer.tasksChanged();
      }
    }
  }
}
