package bulti.integration.harness;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.testing.EmbeddedCluster;
import java.io.OutputStream;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.yarn.api.records.NodeState;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class SharedClusterTest {
  @Test
  void blocksAndContainersNameTheSameDistinctHosts() throws Exception {
    EmbeddedCluster cluster = SharedCluster.get();
    Path file = new Path("/on-every-node");
    try (OutputStream out = cluster.fileSystem().create(file, (short) 3)) {
      out.write(1);
    }
    Await.until(
        "three replicas exist",
        () -> cluster.fileSystem().getFileBlockLocations(file, 0, 1)[0].getHosts().length == 3);
    assertThat(cluster.yarnClient().getNodeReports(NodeState.RUNNING))
        .extracting(node -> node.getNodeId().getHost())
        .containsExactlyInAnyOrder("127.0.0.2", "127.0.0.3", "127.0.0.4")
        .containsExactlyInAnyOrder(
            cluster.fileSystem().getFileBlockLocations(file, 0, 1)[0].getHosts());
  }

  @Tag("slow")
  @Test
  void stoppedNodeManagerComesBack() throws Exception {
    EmbeddedCluster cluster = SharedCluster.get();
    cluster.stopNodeManager(2);
    Await.until(
        "the node is gone",
        () -> cluster.yarnClient().getNodeReports(NodeState.RUNNING).size() == 2);
    cluster.startNodeManager(2);
    Await.until(
        "the node is back",
        () -> cluster.yarnClient().getNodeReports(NodeState.RUNNING).size() == 3);
    assertThat(cluster.nodeId(2).getHost()).isEqualTo("127.0.0.4");
  }
}
