package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.NodeId;
import org.apache.hadoop.yarn.server.resourcemanager.rmnode.RMNodeDecommissioningEvent;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application among others, on a cluster that changes under it. */
@Tag("slow")
class ChangingClusterTest {
  @TempDir Path folder;

  @Test
  void dynamicAllocationGrowsShrinksAndIsRight() throws Exception {
    try (Run run =
        Submit.onYarn("client")
            .conf("spark.dynamicAllocation.enabled", true)
            .conf("spark.dynamicAllocation.maxExecutors", 3)
            .conf("spark.dynamicAllocation.executorIdleTimeout", "2s")
            .start(Programs.GrowAndShrink.class, folder)) {
      Scene.awaitPause(run, folder, "grown");
      assertThat(folder.resolve("executors").toFile().list()).hasSize(3);
      Await.until("only the ApplicationMaster is left", () -> Scene.runningContainers(run) == 1);
      Scene.resume(folder, "grown");

      assertThat(run.succeeded().stdout()).isEqualTo("{0=249500, 1=250000}\n");
    }
  }

  @Test
  void decommissioningNodeGetsNoNewWork() throws Exception {
    try (EmbeddedCluster cluster =
            EmbeddedCluster.start(ClusterLayout.TWO_NODES.withDistinctHosts());
        Run run =
            Submit.on(cluster, "client")
                .flags("--num-executors", 1)
                .start(Programs.Hosts.class, folder)) {
      Scene.awaitPause(run, folder, "between");
      NodeId node =
          cluster.nodeId(
              cluster.layout().host(0).equals(Files.readString(folder.resolve("host"))) ? 0 : 1);

      cluster
          .resourceManager()
          .getRMContext()
          .getDispatcher()
          .getEventHandler()
          .handle(new RMNodeDecommissioningEvent(node, 3600));
      Await.until(
          "an executor is started in the place of that node's",
          () ->
              cluster
                      .resourceManager()
                      .getRMContext()
                      .getRMApps()
                      .get(run.applicationId())
                      .getCurrentAppAttempt()
                      .getRMAppAttemptMetrics()
                      .getTotalAllocatedContainers()
                  >= 3);
      Scene.resume(folder, "between");

      assertThat(run.succeeded().stdout()).isEqualTo("false\n");
    }
  }

  @Test
  void anEmbeddedClusterWorksAgainWhenALaterOneHasClosed() throws Exception {
    Submit earlier = Submit.onYarn("cluster").flags("--num-executors", 1);
    EmbeddedCluster.start(ClusterLayout.TWO_NODES).close();

    assertThat(earlier.run(Programs.TwoContexts.class, folder).succeeded().report())
        .returns(FinalApplicationStatus.SUCCEEDED, ApplicationReport::getFinalApplicationStatus);
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void jobOutlivesAResourceManagerRestartAndANameNodeFailover(String mode) throws Exception {
    try (EmbeddedCluster cluster =
            EmbeddedCluster.start(ClusterLayout.TWO_NODES.withHighAvailability());
        Run run = Submit.on(cluster, mode).start(Programs.SumTwice.class, folder, "/sums")) {
      Scene.awaitPause(run, folder, "between");

      cluster.restartResourceManager();
      cluster.failOverNameNode();
      // The rest of the job then needs containers from the new ResourceManager.
      Scene.processesOf(run.applicationId()).stream()
          .filter(process -> Scene.commandLine(process).contains("ExecutorMain"))
          .forEach(ProcessHandle::destroyForcibly);
      Scene.resume(folder, "between");

      ApplicationReport report = run.succeeded().report();
      assertThat(Scene.readParts(cluster.fileSystem(), "/sums")).isEqualTo(Scene.SUMS);
      assertThat(report.getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.SUCCEEDED);
      assertThat(report.getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
    }
  }
}
