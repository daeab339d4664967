package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.net.NetUtils;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.conf.YarnConfiguration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Applications that know of several ResourceManagers. As on a real cluster, only the active one's
 * ports are open: they lead to the embedded cluster's.
 */
class ResourceManagerFailoverTest {
  private static final List<String> SERVICES =
      List.of(
          YarnConfiguration.RM_ADDRESS,
          YarnConfiguration.RM_SCHEDULER_ADDRESS,
          YarnConfiguration.RM_WEBAPP_ADDRESS);

  private final Map<String, String> addresses = new HashMap<>();
  private final List<RecordingRelay> active = new ArrayList<>();

  @TempDir Path folder;

  private Submit submit(EmbeddedCluster cluster, String mode, String... managers)
      throws IOException {
    Submit submit =
        Submit.on(cluster, mode)
            .flags("--num-executors", 1)
            .conf("spark.hadoop." + YarnConfiguration.RM_HA_ENABLED, true)
            .conf("spark.hadoop." + YarnConfiguration.RM_HA_IDS, String.join(",", managers))
            // Whoever pauses as Hadoop does outlasts the test.
            .conf(
                "spark.hadoop." + YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS,
                600_000);
    for (String manager : managers) {
      for (String service : SERVICES) {
        addresses.put(service + "." + manager, "localhost:" + RecordingRelay.closedPort());
      }
    }
    addresses.forEach((key, address) -> submit.conf("spark.hadoop." + key, address));
    return submit;
  }

  private void activate(EmbeddedCluster cluster, String manager) throws IOException {
    for (String service : SERVICES) {
      InetSocketAddress own = NetUtils.createSocketAddr(addresses.get(service + "." + manager));
      active.add(
          new RecordingRelay(own, NetUtils.createSocketAddr(cluster.configuration().get(service))));
    }
  }

  @AfterEach
  void deactivate() throws IOException {
    for (RecordingRelay relay : active) {
      relay.close();
    }
  }

  @Test
  void submitterAndApplicationMasterFindTheLastOfThree() throws Exception {
    Submit submit = submit(SharedCluster.get(), "cluster", "rm1", "rm2", "rm3");
    activate(SharedCluster.get(), "rm3");

    Run run = submit.run(Programs.End.class, folder, "exit", 0).succeeded();

    assertThat(run.report().getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.SUCCEEDED);
  }

  @Tag("slow")
  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void jobOutlivesAFailover(String mode) throws Exception {
    try (EmbeddedCluster cluster =
        EmbeddedCluster.start(ClusterLayout.TWO_NODES.withHighAvailability())) {
      Submit submit = submit(cluster, mode, "rm1", "rm2");
      activate(cluster, "rm1");
      try (Run run = submit.start(Programs.SumTwice.class, folder, "/sums")) {
        Scene.awaitPause(run, folder, "between");

        deactivate();
        // The rest of the job then needs a container from the second ResourceManager.
        Scene.processesOf(run.applicationId()).stream()
            .filter(process -> Scene.commandLine(process).contains("ExecutorMain"))
            .forEach(ProcessHandle::destroyForcibly);
        Scene.resume(folder, "between");
        cluster.restartResourceManager();
        activate(cluster, "rm2");

        ApplicationReport report = run.succeeded().report();
        assertThat(Scene.readParts(cluster.fileSystem(), "/sums")).isEqualTo(Scene.SUMS);
        assertThat(report.getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.SUCCEEDED);
        assertThat(report.getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
      }
    }
  }
}
