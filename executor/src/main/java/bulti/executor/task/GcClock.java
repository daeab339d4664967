package bulti.executor.task;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.TimeUnit;

/**
 * The time that the JVM spent collecting during a task. Loading the management classes costs more
 * than a small job, so the clock starts when the first long task ends.
 */
final class GcClock {
  private static final long LONG_TASK_MILLIS = 250;

  private volatile List<GarbageCollectorMXBean> collectors = List.of();

  /** A reading to give to {@link #since}. */
  long now() {
    long millis = 0;
    for (GarbageCollectorMXBean collector : collectors) {
      millis += Math.max(0, collector.getCollectionTime());
    }
    return millis;
  }

  long since(long reading, long runNanos) {
    long runMillis = TimeUnit.NANOSECONDS.toMillis(runNanos);
    if (runMillis >= LONG_TASK_MILLIS && collectors.isEmpty()) {
      collectors = ManagementFactory.getGarbageCollectorMXBeans();
    }
    return Math.min(runMillis, now() - reading);
  }
}
