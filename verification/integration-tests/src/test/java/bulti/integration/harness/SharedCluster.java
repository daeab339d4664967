package bulti.integration.harness;

import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.io.UncheckedIOException;

/** The one cluster of this test JVM. A test that stops a node starts it again. */
public final class SharedCluster {
  private static EmbeddedCluster cluster;

  private SharedCluster() {}

  /** Three nodes, named 127.0.0.2 to 127.0.0.4. */
  public static synchronized EmbeddedCluster get() {
    if (cluster == null) {
      try {
        cluster =
            EmbeddedCluster.start(
                ClusterLayout.TWO_NODES
                    .withNodes(3)
                    .withDistinctHosts()
                    // A client that closes a file before the NameNode has heard of it sleeps 0.4 s.
                    .with("dfs.client.block.write.locateFollowingBlock.initial.delay.ms", "10")
                    .with("dfs.client.block.write.locateFollowingBlock.retries", "11")
                    .with("yarn.cluster.max-application-priority", "10"));
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      Runtime.getRuntime().addShutdownHook(new Thread(SharedCluster::close));
    }
    return cluster;
  }

  private static void close() {
    try {
      cluster.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
