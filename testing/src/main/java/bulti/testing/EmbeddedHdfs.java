package bulti.testing;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.hdfs.HdfsConfiguration;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.hadoop.hdfs.MiniDFSNNTopology;
import org.apache.hadoop.hdfs.server.namenode.ha.ConfiguredFailoverProxyProvider;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.util.ShutdownHookManager;

/** The HDFS half of an embedded cluster. */
final class EmbeddedHdfs implements AutoCloseable {
  private static final String SERVICE = "embedded";

  private final MiniDFSCluster cluster;
  private final boolean highlyAvailable;
  private int active;

  EmbeddedHdfs(Path folder, ClusterLayout layout, Map<String, String> properties)
      throws IOException {
    Configuration configuration = new HdfsConfiguration();
    properties.forEach(configuration::set);
    highlyAvailable = layout.highlyAvailable();
    MiniDFSCluster.Builder builder =
        new MiniDFSCluster.Builder(configuration, folder.toFile())
            .numDataNodes(layout.nodes())
            .storagesPerDatanode(1)
            .hosts(
                IntStream.range(0, layout.nodes()).mapToObj(layout::host).toArray(String[]::new));
    if (highlyAvailable) {
      builder.nnTopology(
          new MiniDFSNNTopology()
              .addNameservice(
                  new MiniDFSNNTopology.NSConf(SERVICE)
                      .addNN(new MiniDFSNNTopology.NNConf("nn0"))
                      .addNN(new MiniDFSNNTopology.NNConf("nn1"))));
    }
    cluster = builder.build();
    for (int node = 0; layout.distinctHosts() && node < layout.nodes(); node++) {
      // The mini cluster has this JVM resolve the names to localhost, where no NodeManager listens.
      NetUtils.addStaticResolution(layout.host(node), layout.host(node));
    }
    if (highlyAvailable) {
      cluster.transitionToActive(active);
    }
    cluster.waitActive();
  }

  /** What a client needs to find this file system. */
  Map<String, String> addresses() {
    if (!highlyAvailable) {
      return Map.of("fs.defaultFS", cluster.getURI().toString());
    }
    return Map.of(
        "fs.defaultFS",
        "hdfs://" + SERVICE,
        "dfs.nameservices",
        SERVICE,
        "dfs.ha.namenodes." + SERVICE,
        "nn0,nn1",
        "dfs.namenode.rpc-address." + SERVICE + ".nn0",
        "localhost:" + cluster.getNameNodePort(0),
        "dfs.namenode.rpc-address." + SERVICE + ".nn1",
        "localhost:" + cluster.getNameNodePort(1),
        "dfs.client.failover.proxy.provider." + SERVICE,
        ConfiguredFailoverProxyProvider.class.getName());
  }

  void failOver() throws IOException {
    cluster.transitionToStandby(active);
    active = 1 - active;
    cluster.transitionToActive(active);
  }

  @Override
  public void close() {
    if (ShutdownHookManager.get().isShutdownInProgress()) {
      // A DataNode that stops while the JVM exits throws on several threads. The exit will end it,
      // and with the NameNodes gone nothing more is written.
      cluster.shutdownNameNodes();
      return;
    }
    // Other file systems of this JVM are not the cluster's to close.
    cluster.shutdown(false, false);
  }
}
