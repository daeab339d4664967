package bulti.testing;

import java.io.IOException;
import java.io.OutputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.FileUtil;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.client.api.YarnClient;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/** Real HDFS and YARN servers inside this JVM, on loopback. Containers are real processes. */
public final class EmbeddedCluster implements AutoCloseable {
  private static final Map<String, String> DEFAULTS =
      Map.ofEntries(
          Map.entry("dfs.replication", "1"),
          Map.entry("yarn.scheduler.capacity.root.queues", "default"),
          Map.entry("yarn.scheduler.capacity.root.default.capacity", "100"),
          Map.entry("yarn.scheduler.capacity.maximum-am-resource-percent", "0.9"),
          Map.entry("yarn.scheduler.minimum-allocation-mb", "128"),
          Map.entry("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "8192"),
          // Without this, the mini cluster turns off YARN's checks of containers' memory.
          Map.entry("yarn.minicluster.control-resource-monitoring", "true"),
          // Without this, a NodeManager leaves them to control groups, even where it has none.
          Map.entry("yarn.nodemanager.resource.memory.enforced", "false"),
          Map.entry(
              "yarn.nodemanager.disk-health-checker.max-disk-utilization-per-disk-percentage",
              "100"),
          Map.entry("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "100"),
          Map.entry("yarn.resourcemanager.connect.retry-interval.ms", "1000"));

  private final Path folder;
  private final ClusterLayout layout;
  private final Map<String, String> properties = new TreeMap<>(DEFAULTS);
  private final EmbeddedHdfs hdfs;
  private final EmbeddedYarn yarn;
  private final FileSystem fileSystem;
  private final YarnClient client;

  private EmbeddedCluster(ClusterLayout layout) throws IOException {
    this.layout = layout;
    folder = Files.createTempDirectory("bulti-cluster-");
    properties.put("hadoop.tmp.dir", folder.resolve("tmp").toString());
    properties.putAll(layout.properties());
    hdfs = new EmbeddedHdfs(folder.resolve("hdfs"), layout, properties);
    properties.putAll(hdfs.addresses());
    Files.createDirectory(configurationFolder());
    writeSite("core-site.xml", false);
    yarn =
        layout.highlyAvailable()
            ? startYarnWithSite()
            : new EmbeddedYarn(folder, layout, properties);
    properties.putAll(yarn.addresses());
    properties.remove("hadoop.tmp.dir");
    writeSite("core-site.xml", false);
    writeSite("yarn-site.xml", true);
    fileSystem = FileSystem.newInstance(configuration());
    client = YarnClient.createYarnClient();
    client.init(configuration());
    client.start();
  }

  /** Starts a cluster in a new temporary folder, which closing it removes. */
  public static EmbeddedCluster start(ClusterLayout layout) throws IOException {
    ServerLogs.quiet();
    return new EmbeddedCluster(layout);
  }

  /**
   * A node's localizer learns the NameNodes only from a site file that its thread's loader finds.
   */
  private EmbeddedYarn startYarnWithSite() throws IOException {
    Thread thread = Thread.currentThread();
    ClassLoader own = thread.getContextClassLoader();
    thread.setContextClassLoader(
        new URLClassLoader(new URL[] {configurationFolder().toUri().toURL()}, own));
    try {
      return new EmbeddedYarn(folder, layout, properties);
    } finally {
      thread.setContextClassLoader(own);
    }
  }

  private void writeSite(String name, boolean ofYarn) throws IOException {
    Configuration site = new Configuration(false);
    properties.forEach(
        (key, value) -> {
          if (key.startsWith("yarn.") == ofYarn) {
            site.set(key, value);
          }
        });
    try (OutputStream out = Files.newOutputStream(configurationFolder().resolve(name))) {
      site.writeXml(out);
    }
  }

  public ClusterLayout layout() {
    return layout;
  }

  /** The value for {@code HADOOP_CONF_DIR}. */
  public Path configurationFolder() {
    return folder.resolve("conf");
  }

  /** A new configuration for a client of this cluster. */
  public Configuration configuration() {
    Configuration configuration = new YarnConfiguration();
    properties.forEach(configuration::set);
    return configuration;
  }

  /** The settings that point a context in this JVM at the cluster. */
  public Map<String, String> sparkSettings() {
    Map<String, String> settings =
        new TreeMap<>(Map.of("spark.master", "yarn", "spark.driver.host", "localhost"));
    properties.forEach((key, value) -> settings.put("spark.hadoop." + key, value));
    return settings;
  }

  /** The cluster's HDFS. The cluster closes it. */
  public FileSystem fileSystem() {
    return fileSystem;
  }

  /** A client of the cluster's YARN. The cluster closes it. */
  public YarnClient yarnClient() {
    return client;
  }

  public ResourceManager resourceManager() {
    return yarn.resourceManager();
  }

  public NodeId nodeId(int node) {
    return yarn.node(node).getNMContext().getNodeId();
  }

  /** The NodeManager's local dir, below which containers work and shuffle files lie. */
  public Path localFolder(int node) {
    return yarn.folder(node, YarnConfiguration.NM_LOCAL_DIRS);
  }

  /** The NodeManager's log dir, which holds a folder for each application. */
  public Path logFolder(int node) {
    return yarn.folder(node, YarnConfiguration.NM_LOG_DIRS);
  }

  /** Stops a NodeManager, which kills its containers. */
  public void stopNodeManager(int node) throws IOException {
    yarn.node(node).stop();
  }

  /** Starts a stopped NodeManager again, with empty local dirs. */
  public void startNodeManager(int node) {
    yarn.startNode(node);
  }

  /** Restarts the ResourceManager of a highly available cluster. Applications keep running. */
  public void restartResourceManager() throws InterruptedException {
    requireHighAvailability();
    yarn.restartResourceManager();
  }

  /** Makes the standby NameNode of a highly available cluster the active one. */
  public void failOverNameNode() throws IOException {
    requireHighAvailability();
    hdfs.failOver();
  }

  private void requireHighAvailability() {
    if (!layout.highlyAvailable()) {
      throw new IllegalStateException("This takes a cluster laid out withHighAvailability().");
    }
  }

  @Override
  public void close() throws IOException {
    try (hdfs;
        yarn;
        fileSystem) {
      client.stop();
    } finally {
      FileUtil.fullyDelete(folder.toFile(), true);
    }
  }
}
