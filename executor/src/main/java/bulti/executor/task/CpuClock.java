package bulti.executor.task;

import bulti.core.message.TaskSpec;
import bulti.core.task.TaskMetrics;
import java.lang.management.ManagementFactory;

/**
 * The CPU time of a task's thread. Loading the management classes costs more than a small job, so
 * the clock stands still unless the job asks for it.
 */
final class CpuClock {
  private final boolean running;
  private final long start;

  /** Starts at 0, on the task's thread. */
  CpuClock(TaskSpec task) {
    running = task.properties().containsKey(TaskMetrics.MEASURE_CPU);
    start = now();
  }

  long elapsedNanos() {
    return now() - start;
  }

  private long now() {
    return running ? ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime() : 0;
  }
}
