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
  private static final long NOT_RUNNING = -1;

  private volatile List<GarbageCollectorMXBean> collectors = List.of();

  /** A reading to give to {@link #since}. */
  long now() {
    if (collectors.isEmpty()) {
      return NOT_RUNNING;
    }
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
    long now = now();
    if (now == NOT_RUNNING) {
      return 0;
    } else if (reading == NOT_RUNNING) {
      // The clock counts from the JVM's start, so a task that began without it gets its share.
      long uptime = Math.max(1, ManagementFactory.getRuntimeMXBean().getUptime());
      return Math.min(runMillis, now * runMillis / uptime);
    }
    return Math.min(runMillis, now - reading);
  }
}
