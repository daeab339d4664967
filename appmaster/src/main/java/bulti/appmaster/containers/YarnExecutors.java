package bulti.appmaster.containers;

import bulti.appmaster.allocation.AllocationListener;
import bulti.appmaster.launch.ContainerSize;
import bulti.appmaster.settings.YarnSettings;
import bulti.core.jvm.Threads;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.core.transport.Secret;
import bulti.core.transport.TransportSettings;
import bulti.driver.remote.RemoteExecutors;
import bulti.driver.remote.Supervisor;
import bulti.driver.scheduler.SchedulerSettings;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorPool.Blame;
import bulti.driver.supply.ExecutorSupply.Demand;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.hadoop.security.UserGroupInformation;
import org.apache.hadoop.yarn.api.records.Resource;
import org.jspecify.annotations.Nullable;

/**
 * The driver's side of its executors on YARN, in either deploy mode: it passes the scheduler's
 * wishes to the ApplicationMaster, whichever attempt that is now, and YARN's news to the scheduler.
 */
public final class YarnExecutors implements AllocationListener {
  private final ExecutorPool pool;
  private final Settings settings;
  private final RemoteExecutors remote;
  private final Map<String, Map<String, String>> logs = new ConcurrentHashMap<>();
  private final AtomicInteger joined = new AtomicInteger();
  private final int enough;
  private final CompletableFuture<Boolean> ready = new CompletableFuture<>();
  private volatile @Nullable ContainerManagerPort containerManager;
  private @Nullable Demand demand;

  public YarnExecutors(
      ExecutorPool pool, Settings settings, Secret secret, List<String> userClassPath)
      throws IOException {
    this.pool = pool;
    this.settings = settings;
    enough =
        (int)
            Math.ceil(
                SchedulerSettings.initialExecutors(settings)
                    * Math.min(1, settings.get(YarnSettings.READY_RATIO)));
    if (UserGroupInformation.isSecurityEnabled() && !settings.isSet(TransportSettings.CRYPTO)) {
      pool.declare(TransportSettings.CRYPTO, "true");
    }
    remote = RemoteExecutors.listen(pool, secret, userClassPath, new Watcher());
  }

  /** Refuses settings under which no executor could ever run a task. */
  public static void check(Settings settings, Resource largestContainer) {
    ContainerSize.ofExecutor(settings).check("spark.executor", largestContainer);
    if (SchedulerSettings.initialExecutors(settings) < 1
        && !settings.get(SchedulerSettings.DYNAMIC)) {
      throw new IllegalArgumentException(
          "spark.executor.instances must be at least 1, unless allocation is dynamic.");
    }
  }

  public RemoteExecutors remote() {
    return remote;
  }

  public int requestedCores() {
    return SchedulerSettings.initialExecutors(settings) * settings.get(CoreSettings.EXECUTOR_CORES);
  }

  /** Takes an ApplicationMaster. YARN has killed the executors of any before it. */
  public void attach(ContainerManagerPort next) {
    List.copyOf(logs.keySet()).forEach(this::lostWithMaster);
    synchronized (this) {
      containerManager = next;
      if (demand != null) {
        next.demand(demand);
      }
    }
  }

  /** The ApplicationMaster is gone. */
  public synchronized void detach(ContainerManagerPort gone) {
    if (gone == containerManager) {
      containerManager = null;
    }
  }

  private void lostWithMaster(String executor) {
    ended(executor, Blame.CLUSTER, "the ApplicationMaster was lost");
  }

  /** Waits, for a limited time, until enough executors have joined to give a first job its due. */
  public void awaitReady() throws IOException {
    try {
      if (enough > 0) {
        ready
            .completeOnTimeout(
                false, settings.get(YarnSettings.READY_WAIT).toMillis(), TimeUnit.MILLISECONDS)
            .get();
      }
    } catch (ExecutionException e) {
      throw new IOException(Objects.requireNonNull(e.getCause()).getMessage(), e);
    } catch (InterruptedException e) {
      throw Threads.interrupted("Interrupted while waiting for executors.");
    }
  }

  public synchronized void demand(Demand next) {
    if (!next.equals(demand)) {
      demand = next;
      tell(port -> port.demand(next));
    }
  }

  /** Whether the driver wants any executors now. */
  public synchronized boolean areWanted() {
    return demand == null
        ? SchedulerSettings.initialExecutors(settings) > 0
        : demand.executors() > 0;
  }

  public void release(String executor) {
    logs.remove(executor);
    // The ApplicationMaster hears first, so that it does not take the exit for a failure.
    tell(port -> port.release(executor));
    remote.release(executor);
  }

  /** Ends the executors, and gives their containers back. */
  public void close() {
    demand(new Demand(0, Map.of(), Set.of()));
    remote.dismissAll();
    tell(ContainerManagerPort::disband);
  }

  private void tell(Consumer<ContainerManagerPort> message) {
    ContainerManagerPort port = containerManager;
    if (port != null) {
      message.accept(port);
    }
  }

  @Override
  public void awaitingSplits() {
    ready.complete(false);
  }

  @Override
  public void launching(String executor, String host, Map<String, String> links) {
    logs.put(executor, links);
    pool.starting(executor, host);
  }

  @Override
  public void ended(String executor, Blame blame, String reason) {
    logs.remove(executor);
    remote.ended(executor, blame, reason);
  }

  @Override
  public void draining(String host, boolean draining) {
    pool.draining(host, draining);
  }

  @Override
  public void hostLost(String host) {
    pool.hostLost(host);
  }

  @Override
  public void failed(String reason) {
    ready.completeExceptionally(new IOException(reason));
    pool.failed(reason);
  }

  private final class Watcher implements Supervisor {
    @Override
    public Map<String, String> logs(String executor) {
      return logs.getOrDefault(executor, Map.of());
    }

    @Override
    public void joined(String executor) {
      if (joined.incrementAndGet() >= enough) {
        ready.complete(true);
      }
    }

    @Override
    public void disconnected(String executor) {
      if (containerManager == null) {
        lostWithMaster(executor);
      }
      tell(ContainerManagerPort::expectNews);
    }

    @Override
    public void abandoned(String executor) {
      logs.remove(executor);
      tell(port -> port.abandon(executor));
    }
  }
}
