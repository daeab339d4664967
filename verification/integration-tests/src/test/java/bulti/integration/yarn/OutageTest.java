package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A ResourceManager that stays away for longer than a new submit would wait for it. */
@Tag("slow")
class OutageTest {
  @TempDir Path folder;

  @Test
  void jobsFinishAndASignalStillKillsWhileTheResourceManagerIsAway() throws Exception {
    try (EmbeddedCluster cluster =
            EmbeddedCluster.start(ClusterLayout.TWO_NODES.withHighAvailability());
        Run here = sum(cluster, "client");
        Run hosted = sum(cluster, "cluster");
        Run signalled =
            Submit.on(cluster, "cluster").start(Programs.Pause.class, place("signalled"))) {
      Scene.awaitPause(here, place("client"), "between");
      Scene.awaitPause(hosted, place("cluster"), "between");
      Scene.awaitPause(signalled, place("signalled"), "between");

      cluster.resourceManager().stop();
      Scene.resume(place("client"), "between");
      Scene.resume(place("cluster"), "between");
      assertThat(here.succeeded().stderr()).contains("has SUCCEEDED");
      signalled.process().destroy();
      Await.until(
          "the kill has met silence",
          () ->
              signalled.stderr().contains("Still trying to kill")
                  || !signalled.process().isAlive());
      cluster.restartResourceManager();

      for (Run run : List.of(here, hosted)) {
        ApplicationReport report = run.succeeded().finalReport();
        assertThat(report.getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.SUCCEEDED);
        assertThat(report.getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
      }
      assertThat(Scene.readParts(cluster.fileSystem(), "/client")).isEqualTo(Scene.SUMS);
      assertThat(Scene.readParts(cluster.fileSystem(), "/cluster")).isEqualTo(Scene.SUMS);
      assertThat(signalled.exitCode()).isEqualTo(143);
      assertThat(signalled.report().getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.KILLED);
      Scene.assertNothingLeft(cluster, signalled.applicationId());
    }
  }

  private Run sum(EmbeddedCluster cluster, String mode) throws IOException {
    return Submit.on(cluster, mode)
        .flags("--num-executors", 1)
        .start(Programs.SumTwice.class, place(mode), "/" + mode);
  }

  private Path place(String name) throws IOException {
    return Files.createDirectories(folder.resolve(name));
  }
}
