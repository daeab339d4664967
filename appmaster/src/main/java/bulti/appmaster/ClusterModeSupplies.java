package bulti.appmaster;

import bulti.appmaster.containers.ApplicationAttempt;
import bulti.appmaster.containers.ClosingTable;
import bulti.appmaster.containers.Racks;
import bulti.appmaster.containers.Registration;
import bulti.appmaster.containers.WebProxies;
import bulti.appmaster.containers.YarnExecutors;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.EarlierNames;
import bulti.core.settings.Settings;
import bulti.driver.remote.PrivateLink;
import bulti.driver.remote.RemoteSettings;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupplyProvider;
import bulti.executor.process.ContainerCredentials;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.apache.hadoop.yarn.api.records.Resource;
import org.jspecify.annotations.Nullable;

/** Gives the contexts that a cluster-mode application creates their executors. */
public final class ClusterModeSupplies implements ExecutorSupplyProvider {
  // A provider is found by its class, so it has no other way to the process's ApplicationMaster.
  private static volatile @Nullable Host host;

  /** The ApplicationMaster of this process, and what it has given contexts so far. */
  private static final class Host {
    final ApplicationAttempt attempt;
    final Registration registration;
    final Resource largestContainer;
    int contexts;
    @Nullable YarnExecutors executors;

    Host(ApplicationAttempt attempt, Registration registration, Resource largestContainer) {
      this.largestContainer = largestContainer;
      this.attempt = attempt;
      this.registration = registration;
    }

    synchronized YarnExecutors recruit(ExecutorPool pool, Settings settings) throws IOException {
      YarnExecutors next =
          new YarnExecutors(pool, settings, attempt.secret(), attempt.plan().userClassPath());
      executors = next;
      contexts++;
      next.attach(
          registration.recruit(
              settings, next.remote().endpoint(), next, contexts == 1 ? "" : contexts + "-"));
      return next;
    }
  }

  static void host(
      ApplicationAttempt attempt, Registration registration, Resource largestContainer) {
    host = new Host(attempt, registration, largestContainer);
  }

  /** Whether this process is a cluster-mode ApplicationMaster. */
  public static boolean isHosting() {
    return host != null;
  }

  /** Whether the application has a context that it has not stopped. */
  static boolean hasOpenContext() {
    Host own = Objects.requireNonNull(host);
    synchronized (own) {
      return own.executors != null;
    }
  }

  /**
   * Hands new tokens to this process, to the containers that it launches and to running executors.
   */
  static void renewCredentials(byte[] credentials) throws IOException {
    ContainerCredentials.add(credentials);
    Host own = Objects.requireNonNull(host);
    synchronized (own) {
      if (own.executors != null) {
        own.executors.remote().renewCredentials(credentials);
      }
    }
  }

  @Override
  public @Nullable ExecutorSupply supplyFor(Settings settings) {
    Host own = host;
    return own != null && settings.get(CoreSettings.MASTER).equals("yarn") ? new Supply(own) : null;
  }

  private static final class Supply implements ExecutorSupply {
    private final Host host;
    private volatile @Nullable YarnExecutors executors;

    Supply(Host host) {
      this.host = host;
    }

    @Override
    public Application start(ExecutorPool pool) throws IOException {
      pool.declare(CoreSettings.APP_ID, host.attempt.application());
      pool.declare(RemoteSettings.UI_TOKEN, PrivateLink.token(host.attempt.plan().settings()));
      Settings settings = EarlierNames.updated(pool.settings());
      YarnExecutors.check(settings, host.largestContainer);
      YarnExecutors started = host.recruit(pool, settings);
      executors = started;
      Optional.ofNullable(pool.webAddress()).ifPresent(host.registration::track);
      try {
        started.awaitReady();
      } catch (IOException e) {
        stop(1);
        throw e;
      }
      ApplicationAttempt attempt = host.attempt;
      return new Application(
          attempt.application(),
          Integer.toString(attempt.number()),
          attempt.plan().user(),
          started.requestedCores());
    }

    @Override
    public void demand(Demand demand) {
      Objects.requireNonNull(executors).demand(demand);
    }

    @Override
    public void release(String executor) {
      Objects.requireNonNull(executors).release(executor);
    }

    @Override
    public Map<String, String> racksOf(Set<String> hosts) {
      return Racks.of(host.attempt.configuration(), hosts);
    }

    @Override
    public List<String> webProxies() {
      return WebProxies.of(host.attempt.configuration(), host.attempt.application());
    }

    @Override
    public void summarize(String table) {
      ClosingTable.leave(table);
    }

    /** The application goes on until its main method ends, which alone decides the outcome. */
    @Override
    public void stop(int exitCode) {
      YarnExecutors own = executors;
      if (own != null) {
        own.close();
        own.remote().close();
        synchronized (host) {
          host.executors = null;
        }
      }
    }
  }
}
