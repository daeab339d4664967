package bulti.driver;

import bulti.driver.event.JobProperties;
import bulti.driver.scheduler.JobSpec;
import bulti.driver.scheduler.Signal;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Cancels jobs. The failure of each reads "Job N cancelled " and the reason. */
public final class JobCancellation {
  private final SchedulerLoop loop;
  private final Map<String, String> cancelledGroups = new ConcurrentHashMap<>();

  JobCancellation(SchedulerLoop loop) {
    this.loop = loop;
  }

  public void cancelJob(int id, String reason) {
    loop.post(new Signal.JobsCancelled(job -> job.id() == id, reason));
  }

  public void cancelStage(int stage, String reason) {
    loop.post(new Signal.StageCancelled(stage, reason));
  }

  public void cancelGroup(String group, boolean futureJobsToo, String reason) {
    Objects.requireNonNull(group, "The job group is null.");
    if (futureJobsToo) {
      cancelledGroups.put(group, reason);
    }
    loop.post(
        new Signal.JobsCancelled(
            job -> group.equals(job.properties().get(JobProperties.GROUP)), reason));
  }

  public void cancelTag(String tag, String reason) {
    Objects.requireNonNull(tag, "The job tag is null.");
    loop.post(
        new Signal.JobsCancelled(
            job -> JobProperties.tags(job.properties()).contains(tag), reason));
  }

  public void cancelAll() {
    loop.post(new Signal.JobsCancelled(job -> true, "as part of cancellation of all jobs"));
  }

  /** Kills one attempt, which is then tried again. False if it is not running. */
  public boolean killTask(long task, boolean interrupt, String reason) {
    boolean running = loop.ask(scheduler -> scheduler.isRunning(task));
    loop.post(new Signal.TaskKilled(task, interrupt, reason));
    return running;
  }

  /** The failure of a job whose group was cancelled along with its future jobs. */
  JobSpec.@Nullable Failure refusal(JobSpec job) {
    String group = job.properties().get(JobProperties.GROUP);
    String reason = group == null ? null : cancelledGroups.get(group);
    return reason == null
        ? null
        : new JobSpec.Failure(true, "Job " + job.id() + " cancelled " + reason, null);
  }
}
