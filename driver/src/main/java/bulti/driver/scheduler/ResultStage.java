package bulti.driver.scheduler;

import bulti.driver.event.JobProperties;
import java.util.Arrays;

/** A running job, which is its last stage. */
final class ResultStage extends Stage {
  final JobSpec job;

  /** Attempts that have not reported yet, killed ones included. */
  int unreported;

  boolean ended;

  private final long[] resultBytes;
  private long totalBytes;

  ResultStage(JobSpec job) {
    super(job.graph().result());
    this.job = job;
    this.resultBytes = new long[size];
  }

  @Override
  int partition(int index) {
    return job.partitions().get(index);
  }

  /** Counts a result in place of any earlier one, and returns the size of them all. */
  long weigh(int index, long bytes) {
    totalBytes += bytes - resultBytes[index];
    resultBytes[index] = bytes;
    return totalBytes;
  }

  long weightOf(int index) {
    return resultBytes[index];
  }

  /** How many partitions have a share in the size of the results. */
  long weighedCount() {
    return Arrays.stream(resultBytes).filter(bytes -> bytes > 0).count();
  }

  String pool() {
    return job.properties().getOrDefault(JobProperties.POOL, "default");
  }

  boolean interruptsOnCancel() {
    return Boolean.parseBoolean(job.properties().get(JobProperties.INTERRUPT_ON_CANCEL));
  }

  void tellIfSettled() {
    if (ended && unreported == 0) {
      job.observer().settled();
    }
  }
}
