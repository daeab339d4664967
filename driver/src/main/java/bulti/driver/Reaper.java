package bulti.driver;

import bulti.core.settings.Settings;
import java.lang.ref.Cleaner;
import java.util.concurrent.atomic.AtomicBoolean;

/** Notices what the user's program can no longer reach, so that executors can let go of it. */
final class Reaper {
  /** Collections that are only suggested take at most one part in this many of the time. */
  private static final int TIME_SHARE = 25;

  private static final Cleaner CLEANER = Cleaner.create();

  private final Chores chores;
  private final long interval;
  private final AtomicBoolean due = new AtomicBoolean();
  private volatile long notBefore;

  Reaper(Settings settings, Chores chores) {
    this.chores = chores;
    interval = Math.max(1000, settings.get(DriverSettings.COLLECTION_INTERVAL).toMillis());
    chores.after(interval, this::collectPeriodically);
  }

  /** The action must not refer to the object. */
  void whenUnreachable(Object object, Runnable action) {
    CLEANER.register(object, action);
  }

  /** A driver with a roomy heap seldom collects by itself, while executors' disks fill up. */
  void suggestCollection() {
    if (due.compareAndSet(false, true)) {
      chores.after(notBefore - chores.now(), this::collect);
    }
  }

  private void collectPeriodically() {
    suggestCollection();
    chores.after(interval, this::collectPeriodically);
  }

  private void collect() {
    due.set(false);
    long start = chores.now();
    System.gc();
    notBefore = start + TIME_SHARE * (chores.now() - start);
  }
}
