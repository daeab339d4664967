package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How a cluster-mode driver's end becomes the application's. */
class OutcomeTest {
  @TempDir Path folder;

  Submit submit() throws IOException {
    return Submit.onYarn("cluster");
  }

  List<String> runs() throws IOException {
    return Files.readAllLines(folder.resolve("runs"));
  }

  @Test
  void exitZeroSucceedsAndRunsOnce() throws Exception {
    Run run = submit().run(Programs.End.class, folder, "exit", 0).succeeded();

    assertThat(run.report().getFinalApplicationStatus())
        .isEqualTo(FinalApplicationStatus.SUCCEEDED);
    assertThat(runs()).hasSize(1);
  }

  @Test
  void exitThreeFailsAndRunsOnce() throws Exception {
    Run run = submit().run(Programs.End.class, folder, "exit", 3);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr())
        .contains("exited with status 3")
        .endsWith("yarn logs -applicationId " + run.applicationId() + "\n");
    assertThat(run.report().getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.FAILED);
    assertThat(runs()).hasSize(1);
  }

  @Test
  void haltIsALossThatIsRetriedAndNeverASuccess() throws Exception {
    Run run = submit().run(Programs.End.class, folder, "halt");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.report().getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.FAILED);
    assertThat(runs()).hasSize(2);
    assertThat(Scene.isStaged(SharedCluster.get().fileSystem(), run.applicationId())).isFalse();
  }

  @Test
  void driverLostToSigtermIsRetried() throws Exception {
    Run run = submit().run(Programs.End.class, folder, "signal-once").succeeded();

    assertThat(run.report().getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(2);
    assertThat(runs()).hasSize(2);
  }

  @Test
  void exceptionIsRetriedWhenAttemptsAreAskedFor() throws Exception {
    Run run =
        submit().conf("spark.yarn.maxAppAttempts", 2).run(Programs.End.class, folder, "throw");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains("the books do not balance");
    assertThat(runs()).hasSize(2);
  }
}
