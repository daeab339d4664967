package bulti.submit.yarn;

import bulti.appmaster.ClusterModeSupplies;
import bulti.appmaster.containers.Racks;
import bulti.appmaster.containers.WebProxies;
import bulti.core.settings.CoreSettings;
import bulti.core.settings.Settings;
import bulti.driver.supply.ExecutorPool;
import bulti.driver.supply.ExecutorSupply;
import bulti.driver.supply.ExecutorSupplyProvider;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gives a context outside the cluster a YARN application of its own. */
public final class ClientModeSupplies implements ExecutorSupplyProvider {
  @Override
  public @Nullable ExecutorSupply supplyFor(Settings settings) {
    if (!settings.get(CoreSettings.MASTER).equals("yarn") || ClusterModeSupplies.isHosting()) {
      return null;
    }
    if (settings.get(CoreSettings.DEPLOY_MODE).equals("cluster")) {
      throw new IllegalArgumentException(
          "A context cannot move itself into the cluster. Use spark-submit --deploy-mode cluster.");
    }
    return new ClientModeSupply();
  }

  private static final class ClientModeSupply implements ExecutorSupply {
    private volatile @Nullable ClientModeApplication application;
    private volatile String id = "";

    @Override
    public Application start(ExecutorPool pool) throws IOException {
      ClientModeApplication started = new ClientModeApplication(pool);
      application = started;
      Application running = started.start();
      id = running.id();
      return running;
    }

    @Override
    public List<String> webProxies() {
      return WebProxies.of(Objects.requireNonNull(application).configuration(), id);
    }

    @Override
    public void demand(Demand demand) {
      Objects.requireNonNull(application).executors().demand(demand);
    }

    @Override
    public void release(String executor) {
      Objects.requireNonNull(application).executors().release(executor);
    }

    @Override
    public Map<String, String> racksOf(Set<String> hosts) {
      return Racks.of(Objects.requireNonNull(application).configuration(), hosts);
    }

    @Override
    public void stop(int exitCode) {
      ClientModeApplication own = application;
      if (own != null) {
        own.stop(exitCode);
      }
    }
  }
}
