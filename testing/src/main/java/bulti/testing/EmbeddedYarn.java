package bulti.testing;

import java.io.IOException;
import java.net.BindException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.exceptions.YarnException;
import org.apache.hadoop.yarn.server.MiniYARNCluster;
import org.apache.hadoop.yarn.server.nodemanager.NodeManager;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;
import org.apache.hadoop.yarn.server.resourcemanager.recovery.FileSystemRMStateStore;

/** The YARN half of an embedded cluster. */
final class EmbeddedYarn implements AutoCloseable {
  private static final String WORK_FOLDER = "test.build.data";
  private static final List<String> ADDRESSES =
      List.of(
          YarnConfiguration.RM_ADDRESS,
          YarnConfiguration.RM_SCHEDULER_ADDRESS,
          YarnConfiguration.RM_RESOURCE_TRACKER_ADDRESS,
          YarnConfiguration.RM_ADMIN_ADDRESS,
          YarnConfiguration.RM_WEBAPP_ADDRESS);

  private final MiniYARNCluster cluster;
  private final List<NodeManager> nodes = new ArrayList<>();
  private final List<Configuration> nodeConfigurations = new ArrayList<>();

  EmbeddedYarn(Path folder, ClusterLayout layout, Map<String, String> properties)
      throws IOException {
    Configuration configuration = new YarnConfiguration();
    properties.forEach(configuration::set);
    choosePorts(configuration);
    if (layout.highlyAvailable()) {
      keepState(configuration, folder);
    }
    cluster = clusterIn(folder, layout.nodes());
    cluster.init(configuration);
    for (int node = 0; node < layout.nodes(); node++) {
      nodes.add(cluster.getNodeManager(node));
      // A NodeManager reads its address when it starts, and keeps the name if it has a bind host.
      Configuration own = nodes.get(node).getConfig();
      own.set(YarnConfiguration.NM_ADDRESS, layout.host(node) + ":0");
      own.set(YarnConfiguration.NM_BIND_HOST, layout.host(node));
      nodeConfigurations.add(new YarnConfiguration(own));
    }
    cluster.start();
    ClusterStamps.started(this);
    try {
      if (!cluster.waitForNodeManagersToConnect(120_000)) {
        throw new IOException("The NodeManagers did not join the ResourceManager.");
      }
    } catch (YarnException | InterruptedException e) {
      throw new IOException("The NodeManagers did not join the ResourceManager.", e);
    }
  }

  /** A system property is the only way to tell the mini cluster where to work. */
  private static synchronized MiniYARNCluster clusterIn(Path folder, int nodes) {
    String before = System.setProperty(WORK_FOLDER, folder.toString());
    try {
      return new MiniYARNCluster("yarn", nodes, 1, 1);
    } finally {
      if (before == null) {
        System.clearProperty(WORK_FOLDER);
      } else {
        System.setProperty(WORK_FOLDER, before);
      }
    }
  }

  /**
   * The ResourceManager writes its web port into tracking addresses before it binds, and must come
   * back at the same ports. They lie below those that the system hands out meanwhile.
   */
  private static void choosePorts(Configuration configuration) throws IOException {
    configuration.setBoolean(YarnConfiguration.YARN_MINICLUSTER_FIXED_PORTS, true);
    configuration.setBoolean(YarnConfiguration.YARN_MINICLUSTER_USE_RPC, true);
    int port = ThreadLocalRandom.current().nextInt(15_000, 30_000);
    for (String address : ADDRESSES) {
      port = freePortAfter(port);
      configuration.set(address, "localhost:" + port);
    }
  }

  private static int freePortAfter(int port) throws IOException {
    try (ServerSocket free = new ServerSocket(port + 1, 1, InetAddress.getLoopbackAddress())) {
      return free.getLocalPort();
    } catch (BindException taken) {
      return freePortAfter(port + 1);
    }
  }

  private static void keepState(Configuration configuration, Path folder) {
    configuration.setBoolean(YarnConfiguration.RECOVERY_ENABLED, true);
    configuration.set(YarnConfiguration.RM_STORE, FileSystemRMStateStore.class.getName());
    configuration.set(
        YarnConfiguration.FS_RM_STATE_STORE_URI, folder.resolve("state").toUri().toString());
    configuration.setLong(YarnConfiguration.RM_WORK_PRESERVING_RECOVERY_SCHEDULING_WAIT_MS, 1000);
  }

  /** What a client needs to find the ResourceManager. */
  Map<String, String> addresses() {
    return ADDRESSES.stream()
        .collect(Collectors.toMap(key -> key, resourceManager().getConfig()::get));
  }

  ResourceManager resourceManager() {
    return cluster.getResourceManager();
  }

  NodeManager node(int node) {
    return nodes.get(node);
  }

  Path folder(int node, String key) {
    return Path.of(nodeConfigurations.get(node).get(key));
  }

  void startNode(int node) {
    Configuration configuration = new YarnConfiguration(nodeConfigurations.get(node));
    // Its localizer now listens on the bind host too, and containers must be told that name.
    configuration.set(
        YarnConfiguration.NM_LOCALIZER_ADDRESS, configuration.get(YarnConfiguration.NM_ADDRESS));
    NodeManager fresh = new NodeManager();
    fresh.init(configuration);
    fresh.start();
    nodes.set(node, fresh);
  }

  void restartResourceManager() throws InterruptedException {
    cluster.restartResourceManager(0);
    ClusterStamps.started(this);
  }

  @Override
  public void close() {
    nodes.parallelStream().forEach(NodeManager::stop);
    cluster.stop();
    ClusterStamps.stopped(this);
  }
}
