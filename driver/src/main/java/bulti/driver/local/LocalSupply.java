package bulti.driver.local;

import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.TransportSettings;
import bulti.driver.broadcast.BroadcastManager;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupply.Application;
import bulti.driver.supply.ExecutorSupply.Demand;
import bulti.executor.Executor;
import java.io.IOException;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Supplies one executor in this JVM, which the scheduler calls directly. */
public final class LocalSupply implements ExecutorSupply {
  /** Two applications that start in the same millisecond still get different ids. */
  private static final AtomicLong LATEST = new AtomicLong();

  private final int threads;
  private final BroadcastManager broadcastManager;
  private volatile @Nullable Executor executor;

  public LocalSupply(int threads, BroadcastManager broadcastManager) {
    this.threads = threads;
    this.broadcastManager = broadcastManager;
  }

  /** An id for a new local application. */
  public static String newApplicationId() {
    return "local-" + LATEST.accumulateAndGet(System.currentTimeMillis(), LocalSupply::next);
  }

  @Override
  public Application start(ExecutorPool pool) throws IOException {
    if (!pool.settings().isSet(TransportSettings.DRIVER_HOST)) {
      pool.declare(TransportSettings.DRIVER_HOST, "localhost");
    }
    Settings settings = pool.settings();
    int cpus = settings.get(CoreSettings.TASK_CPUS);
    if (cpus > threads) {
      throw new IllegalArgumentException(
          "%s is %d, but the master has only %d threads."
              .formatted(CoreSettings.TASK_CPUS.key(), cpus, threads));
    }
    Executor started =
        Executor.local(
            settings, threads / cpus, pool.binder(), pool.portFor("driver"), broadcastManager);
    executor = started;
    pool.added(
        new ExecutorInfo(started.address(), threads, started.memoryBytes(), Map.of()),
        null,
        started);
    return new Application(
        settings.get(CoreSettings.APP_ID), null, System.getProperty("user.name"), threads);
  }

  /** There is nothing to add or to move. */
  @Override
  public void demand(Demand demand) {}

  /** The only executor has no peer that could find fault with it, and is never idle enough. */
  @Override
  public void release(String released) {}

  @Override
  public void stop(int exitCode) {
    Executor started = executor;
    if (started != null) {
      started.shutdown();
    }
  }

  private static long next(long latest, long now) {
    return Math.max(latest + 1, now);
  }
}
