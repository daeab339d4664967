package org.apache.spark;

import bulti.driver.Engine;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import scala.Option;

/** Reports on running and recent jobs. Lists of jobs have the newest first. */
public class SparkStatusTracker {
  private final Engine engine;

  SparkStatusTracker(Engine engine) {
    this.engine = engine;
  }

  /** A null group stands for the jobs that are in none. */
  public int[] getJobIdsForGroup(@Nullable String group) {
    return jobs(job -> Objects.equals(job.group(), group));
  }

  public int[] getJobIdsForTag(String tag) {
    return jobs(job -> job.tags().contains(tag));
  }

  public int[] getActiveJobIds() {
    return jobs(job -> job.state() == JobStatus.State.RUNNING);
  }

  public int[] getActiveStageIds() {
    return engine.stages().stream().filter(StageStatus::active).mapToInt(StageStatus::id).toArray();
  }

  public Option<SparkJobInfo> getJobInfo(int id) {
    Stream<JobStatus> found = engine.jobs().stream().filter(job -> job.id() == id);
    return Option.apply(found.map(JobView::of).findAny().orElse(null));
  }

  public Option<SparkStageInfo> getStageInfo(int id) {
    Stream<StageStatus> found = engine.stages().stream().filter(stage -> stage.id() == id);
    return Option.apply(found.map(StageView::of).findAny().orElse(null));
  }

  public SparkExecutorInfo[] getExecutorInfos() {
    return engine.executors().stream().map(ExecutorView::of).toArray(SparkExecutorInfo[]::new);
  }

  private int[] jobs(Predicate<JobStatus> wanted) {
    return engine.jobs().stream()
        .filter(wanted)
        .map(JobStatus::id)
        .sorted(Comparator.reverseOrder())
        .mapToInt(Integer::intValue)
        .toArray();
  }

  private record JobView(int jobId, List<Integer> stages, JobExecutionStatus status)
      implements SparkJobInfo {
    static SparkJobInfo of(JobStatus job) {
      return new JobView(job.id(), job.stages(), JobExecutionStatus.valueOf(job.state().name()));
    }

    @Override
    public int[] stageIds() {
      return stages.stream().mapToInt(Integer::intValue).sorted().toArray();
    }
  }

  private record StageView(
      int stageId,
      int currentAttemptId,
      long submissionTime,
      String name,
      int numTasks,
      int numActiveTasks,
      int numCompletedTasks,
      int numFailedTasks)
      implements SparkStageInfo {
    static SparkStageInfo of(StageStatus stage) {
      return new StageView(
          stage.id(),
          stage.attempt(),
          stage.submissionTime(),
          stage.name(),
          stage.tasks(),
          stage.activeTasks(),
          stage.completedTasks(),
          stage.failedTasks());
    }
  }

  private record ExecutorView(
      String host, int port, long cacheSize, int numRunningTasks, long totalOnHeapStorageMemory)
      implements SparkExecutorInfo {
    static SparkExecutorInfo of(ExecutorStatus executor) {
      return new ExecutorView(
          executor.address().host(),
          executor.address().port(),
          executor.cachedBytes(),
          executor.runningTasks(),
          executor.memoryBytes());
    }

    @Override
    public long usedOnHeapStorageMemory() {
      return cacheSize;
    }

    @Override
    public long usedOffHeapStorageMemory() {
      return 0;
    }

    @Override
    public long totalOffHeapStorageMemory() {
      return 0;
    }
  }
}
