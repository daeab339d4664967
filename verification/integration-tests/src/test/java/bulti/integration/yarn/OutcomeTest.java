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
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a driver's end becomes the application's. */
class OutcomeTest {
  @TempDir Path folder;

  Submit submit(String mode) throws IOException {
    return Submit.onYarn(mode);
  }

  private Submit submit() throws IOException {
    return submit("cluster");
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

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "exit-in-context, 3, FAILED",
    "exit-after-context, 4, FAILED",
    "exit-in-context, 0, SUCCEEDED"
  })
  void clientModeExitStatusReachesYarn(String end, int status, FinalApplicationStatus expected)
      throws Exception {
    Run run =
        submit("client").flags("--num-executors", 1).run(Programs.End.class, folder, end, status);

    assertThat(run.exitCode()).withFailMessage(run::toString).isEqualTo(status);
    assertThat(run.stderr()).contains("has " + expected);
    assertThat(run.report().getFinalApplicationStatus()).isEqualTo(expected);
    assertThat(run.report().getDiagnostics())
        .isEqualTo(status == 0 ? "" : "The application exited with status " + status + ".");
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
