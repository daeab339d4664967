package bulti.driver.status;

import bulti.driver.event.Locality;
import bulti.driver.event.TaskEnding;

/** The tasks of a stage, a job, an executor or the application, summed. */
public final class Totals {
  private final long[] sums = new long[Metric.ALL.length];
  private long running;
  private long succeeded;
  private long failed;
  private long killed;
  private long retries;
  private long near;
  private long far;

  void started() {
    running++;
  }

  /** Adds a task whose metrics {@link TaskStatus#measure} gave. */
  void ended(TaskStatus task, long[] metrics) {
    running--;
    retries += task.info().attempt() > 0 && !task.info().speculative() ? 1 : 0;
    for (int index = 0; index < sums.length; index++) {
      sums[index] += metrics[index];
    }
    if (task.ending() == TaskEnding.KILLED) {
      killed++;
    } else if (task.ending() != TaskEnding.SUCCEEDED) {
      failed++;
    } else {
      succeeded++;
      Locality locality = task.info().locality();
      near += locality == Locality.PROCESS_LOCAL || locality == Locality.NODE_LOCAL ? 1 : 0;
      far += locality == Locality.RACK_LOCAL || locality == Locality.ANY ? 1 : 0;
    }
  }

  @SuppressWarnings("EnumOrdinal") // An array keeps the sums cheap: each task adds to four of them.
  public long of(Metric metric) {
    return sums[metric.ordinal()];
  }

  public long running() {
    return running;
  }

  public long succeeded() {
    return succeeded;
  }

  public long failed() {
    return failed;
  }

  public long killed() {
    return killed;
  }

  /** The tasks that were not their partition's first attempt. */
  public long retries() {
    return retries;
  }

  /** The successful tasks that ran on a host with their input. */
  public long near() {
    return near;
  }

  /** The successful tasks whose input was on other hosts. */
  public long far() {
    return far;
  }
}
