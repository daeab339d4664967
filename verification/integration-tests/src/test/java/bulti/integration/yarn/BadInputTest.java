package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
  private final EmbeddedCluster cluster = SharedCluster.get();
  private final FileSystem hdfs = cluster.fileSystem();
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({
    "cluster, --queue, nowhere, unknown queue: nowhere",
    "client, --queue, nowhere, unknown queue: nowhere",
    "client, --executor-memory, 1t, spark.executor.memory (1048576 MiB)",
    "cluster, --driver-cores, 999, spark.driver.cores (999)",
  })
  void whatTheClusterCannotGrantIsRefusedAndLeavesNothing(
      String mode, String flag, String value, String cause) throws Exception {
    Set<String> before = stagingFolders();

    Run run =
        Submit.plain()
            .env("HADOOP_CONF_DIR", cluster.configurationFolder().toString())
            .flags("--master", "yarn", "--deploy-mode", mode, flag, value)
            .run(Programs.Copy.class, "/in", "/out");

    assertRefused(run, cause);
    assertThat(before).containsAll(stagingFolders());
    assertThat(
            cluster
                .yarnClient()
                .getApplications(
                    EnumSet.of(YarnApplicationState.SUBMITTED, YarnApplicationState.ACCEPTED)))
        .isEmpty();
  }

  @Test
  void missingConfigurationNamesTheVariables() throws Exception {
    Run run =
        Submit.plain()
            .env("HADOOP_CONF_DIR", folder.toString())
            .flags("--master", "yarn")
            .run(Programs.Copy.class, "/in", "/out");

    assertRefused(run, "no Hadoop configuration in " + folder);
  }

  @Test
  void silentResourceManagerIsGivenUpAndNamed() throws Exception {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = "localhost:" + silent.getLocalPort();
      Run run =
          Submit.onYarn("cluster")
              .conf("spark.hadoop.yarn.resourcemanager.address", address)
              .conf("spark.hadoop.yarn.resourcemanager.connect.max-wait.ms", 2000)
              .run(Programs.Copy.class, "/in", "/out");

      assertRefused(run, "The ResourceManager at " + address + " did not answer");
    }
  }

  @Test
  void missingClassFailsInTheFirstAttempt() throws Exception {
    Run run = Submit.onYarn("cluster").flags("--class", "no.Such", Submit.testJar()).start();

    assertThat(run.exitCode()).isNotZero();
    assertThat(run.stderr()).contains("no.Such is in none of the application's jars");
    assertThat(run.report().getCurrentApplicationAttemptId().getAttemptId()).isEqualTo(1);
  }

  @Test
  void missingInputIsNamed() throws Exception {
    String input = Scene.freshPath();

    Run run = Submit.onYarn("client").run(Programs.Copy.class, input, Scene.freshPath());

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains(input);
    Scene.assertNothingLeft(cluster, run.applicationId());
  }

  @Test
  void existingOutputIsNamedAndKept() throws Exception {
    String output = Scene.freshPath();
    Scene.write(hdfs, output + "/part-00000", "earlier");

    Run run =
        Submit.onYarn("cluster")
            .run(Programs.Copy.class, Scene.write(hdfs, Scene.freshPath(), "later"), output);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains(output, "already exists");
    assertThat(Scene.readParts(hdfs, output)).isEqualTo("earlier");
  }

  @Test
  void executorsThatCannotStartFailTheApplicationWithTheirOwnWords() throws Exception {
    Run run =
        Submit.onYarn("client")
            .flags("--num-executors", 3)
            .conf("spark.executor.maxNumFailures", 1)
            .conf("spark.executor.extraJavaOptions", "-Xss1")
            .run(Programs.SumTwice.class, folder, "/out");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains("spark.executor.maxNumFailures", "stack size");
    assertThat(run.report().getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.FAILED);
  }

  private static void assertRefused(Run run, String cause) throws InterruptedException {
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr().lines())
        .singleElement()
        .asString()
        .startsWith("Error: ")
        .contains(cause);
  }

  private Set<String> stagingFolders() throws IOException {
    return Stream.of(hdfs.globStatus(new org.apache.hadoop.fs.Path(".sparkStaging/*")))
        .map(status -> status.getPath().getName())
        .collect(Collectors.toSet());
  }
}
