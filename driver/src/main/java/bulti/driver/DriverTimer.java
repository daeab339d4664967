package bulti.driver;

import bulti.core.jvm.Threads;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The driver's clock, and the one thread that keeps its appointments. */
final class DriverTimer {
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1,
          work -> Threads.isolatedDaemon("bulti-timer", work),
          new ThreadPoolExecutor.DiscardPolicy());
  private @Nullable ScheduledFuture<?> alarm;

  long startTime() {
    return startMillis;
  }

  /** Milliseconds since the epoch, unmoved by changes to the system's clock. */
  long now() {
    return startMillis + (System.nanoTime() - startNanos) / 1_000_000;
  }

  /** Runs the action later, unless the driver has stopped by then. */
  void after(long millis, Runnable action) {
    var unused = timer.schedule(action, millis, TimeUnit.MILLISECONDS);
  }

  /** Runs the action later, in place of the previous alarm. For one thread at a time. */
  void setAlarm(long millis, Runnable action) {
    if (alarm != null) {
      alarm.cancel(false);
    }
    alarm = timer.schedule(action, millis, TimeUnit.MILLISECONDS);
  }

  /** Runs the action soon. False if the driver has stopped, so that it may never run. */
  boolean takeOver(Runnable action) {
    timer.execute(action);
    return !timer.isShutdown();
  }

  /** Actions that are due still run. */
  void close() {
    timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    timer.shutdown();
  }
}
