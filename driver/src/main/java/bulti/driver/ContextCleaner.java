package bulti.driver;

import bulti.core.settings.Settings;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicBoolean;

/** Notices what the user's program can no longer reach, so that executors can let go of it. */
final class ContextCleaner {
  /** Collections that are only suggested take at most one part in this many of the time. */
  private static final int TIME_SHARE = 25;

  private static final Cleaner CLEANER = Cleaner.create();

  private final DriverTimer timer;
  private final long interval;
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile long notBefore;

  ContextCleaner(Settings settings, DriverTimer timer) {
    this.timer = timer;
    interval = Math.max(1000, settings.get(DriverSettings.COLLECTION_INTERVAL).toMillis());
    timer.after(interval, this::collectPeriodically);
  }

  /** The action must not refer to the object. */
  void whenUnreachable(Object object, Runnable action) {
    CLEANER.register(object, action);
  }

  /** A driver with a roomy heap seldom collects by itself, while executors' disks fill up. */
  void suggestCollection() {
    if (due.compareAndSet(false, true)) {
      timer.after(notBefore - timer.now(), this::collect);
    }
  }

  private void collectPeriodically() {
    suggestCollection();
    timer.after(interval, this::collectPeriodically);
  }

  private void collect() {
    due.set(false);
    long start = timer.now();
    System.gc();
    notBefore = start + TIME_SHARE * (timer.now() - start);
  }
}
