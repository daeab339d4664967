package org.apache.spark;

import bulti.driver.Engine;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.ExecutorStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.StageStatus;
import bulti.driver.status.State;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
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
    return jobs(job -> job.span().state() == State.RUNNING);
  }

  public int[] getActiveStageIds() {
    return engine.readStatus(
        all -> all.stages().running().stream().mapToInt(StageStatus::id).sorted().toArray());
  }

  public Option<SparkJobInfo> getJobInfo(int id) {
    return engine.readStatus(all -> Option.apply(JobView.of(all.job(id))));
  }

  public Option<SparkStageInfo> getStageInfo(int id) {
    return engine.readStatus(all -> Option.apply(StageView.of(all.stages().latest(id))));
  }

  public SparkExecutorInfo[] getExecutorInfos() {
    return engine.readStatus(
        all ->
            all.livingExecutors().stream()
                .map(each -> ExecutorView.of(each, all))
                .toArray(SparkExecutorInfo[]::new));
  }

  private int[] jobs(Predicate<JobStatus> wanted) {
    return engine.readStatus(
        all ->
            all.jobs().stream()
                .filter(wanted)
                .map(JobStatus::id)
                .sorted(Comparator.reverseOrder())
                .mapToInt(Integer::intValue)
                .toArray());
  }

  private record JobView(int jobId, List<Integer> stages, JobExecutionStatus status)
      implements SparkJobInfo {
    static @Nullable SparkJobInfo of(@Nullable JobStatus job) {
      return job == null
          ? null
          : new JobView(
              job.id(),
              Arrays.stream(job.allStages()).boxed().toList(),
              JobExecutionStatus.valueOf(job.span().state().name()));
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
    static @Nullable SparkStageInfo of(@Nullable StageStatus stage) {
      return stage == null
          ? null
          : new StageView(
              stage.id(),
              stage.attempt(),
              stage.span().start(),
              stage.info().site().toString(),
              stage.planned(),
              (int) stage.totals().running(),
              (int) stage.totals().succeeded(),
              (int) stage.totals().failed());
    }
  }

  private record ExecutorView(
      String host, int port, long cacheSize, int numRunningTasks, long totalOnHeapStorageMemory)
      implements SparkExecutorInfo {
    static SparkExecutorInfo of(ExecutorStatus executor, ApplicationStatus all) {
      return new ExecutorView(
          executor.info().address().host(),
          executor.info().address().port(),
          all.cachedOn(executor.id()).memoryBytes(),
          (int) executor.totals().running(),
          executor.info().memoryBytes());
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
