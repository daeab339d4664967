package bulti.driver;

import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The driver's clock, and the one thread that keeps its appointments. */
final class Chores {
  private final long startMillis = System.currentTimeMillis();
  private final long startNanos = System.nanoTime();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, work -> daemon(work, "bulti-timer"), new ThreadPoolExecutor.DiscardPolicy());
  private @Nullable ScheduledFuture<?> alarm;

  static Thread daemon(Runnable work, String name) {
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setDaemon(true);
    return thread;
  }

  long startTime() {
    return startMillis;
  }

  /** Milliseconds since the epoch, unmoved by changes to the system's clock. */
  long now() {
    return startMillis + (System.nanoTime() - startNanos) / 1_000_000;
  }

  /** Runs the chore later, unless the driver has stopped by then. */
  void after(long millis, Runnable chore) {
    var unused = timer.schedule(chore, millis, TimeUnit.MILLISECONDS);
  }

  /** Runs the chore later, in place of the previous alarm. For one thread at a time. */
  void setAlarm(long millis, Runnable chore) {
    if (alarm != null) {
      alarm.cancel(false);
    }
    alarm = timer.schedule(chore, millis, TimeUnit.MILLISECONDS);
  }

  /** Runs the chore soon. False if the driver has stopped, so that it may never run. */
  boolean takeOver(Runnable chore) {
    timer.execute(chore);
    return !timer.isShutdown();
  }

  /** Chores that are due still run. */
  void close() {
    timer.setExecuteExistingDelayedTasksAfterShutdownPolicy(false);
    timer.shutdown();
  }
}
