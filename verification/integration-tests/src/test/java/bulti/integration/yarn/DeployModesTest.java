package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.DistributedFileSystem;
import org.apache.hadoop.hdfs.protocol.DatanodeInfo;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.server.resourcemanager.scheduler.NodeType;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeployModesTest {
  private final EmbeddedCluster cluster = SharedCluster.get();
  private final FileSystem hdfs = cluster.fileSystem();
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void shuffleOverTheNetworkSurvivesAKilledExecutorAndLeavesNothing(String mode) throws Exception {
    String input =
        Scene.write(hdfs, Scene.freshPath(), "ash coal ash\nember ash flint\n".repeat(5000));
    String output = Scene.freshPath();
    try (Run run =
        Submit.onYarn(mode)
            .conf("spark.shuffle.readHostLocalDisk", false)
            .start(Programs.CountWordsAndLoseAnExecutor.class, folder, input, output)) {
      Scene.awaitPause(run, folder, "saved");
      assertThat(Scene.localFiles(cluster, run.applicationId()))
          .anyMatch(name -> name.matches("bulti-[^/]*/shuffle.*"));
      assertThat(
              hdfs.getFileStatus(
                      new org.apache.hadoop.fs.Path(".sparkStaging/" + run.applicationId()))
                  .getPermission())
          .hasToString("rwx------");
      Scene.resume(folder, "saved");

      assertThat(run.succeeded().stdout()).isEmpty();
      assertThat(folder.resolve("halted")).exists();
      assertThat(Scene.readParts(hdfs, output).lines())
          .containsExactlyInAnyOrder("ash 15000", "coal 5000", "ember 5000", "flint 5000");
      assertThat(run.report().getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.SUCCEEDED);
      Scene.assertNothingLeft(cluster, run.applicationId());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void failingMainIsReportedAsFailedWithItsExceptionAndRunsOnce(String mode) throws Exception {
    Run run =
        Submit.onYarn(mode)
            .flags("--num-executors", 1)
            .run(Programs.End.class, folder, "throw-after-job");

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr())
        .contains("IllegalStateException: the books are out by 10", "Programs.java");
    assertThat(run.report().getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.FAILED);
    assertThat(run.report().getDiagnostics()).contains("the books are out by 10");
    assertThat(Files.readAllLines(folder.resolve("runs"))).hasSize(1);
    assertThat(Scene.isStaged(hdfs, run.applicationId())).isFalse();
  }

  @Test
  void clusterModeRunsContextsInTurnAndSucceedsWithOneLeftOpen() throws Exception {
    Submit.onYarn("cluster")
        .flags("--num-executors", 1)
        .run(Programs.TwoContexts.class, folder)
        .succeeded();

    assertThat(folder.resolve("total")).hasContent("7");
  }

  @Test
  void containersAreAskedForAndTasksRunWhereTheBlocksAre() throws Exception {
    String input = Scene.freshPath();
    List<String> holders = List.of(cluster.layout().host(0), cluster.layout().host(2));
    for (int i = 0; i < 40; i++) {
      writeOn(holders.get(i % 2), input + "/" + i);
    }

    Run run =
        Submit.onYarn("client")
            .flags("--num-executors", 2)
            .conf("spark.locality.wait", "60s")
            .conf("spark.bulti.locality.splitWait", "60s")
            .run(Programs.WhereRead.class, input)
            .succeeded();

    List<String[]> reads = run.stdout().lines().map(line -> line.split(" ")).toList();
    assertThat(reads).hasSize(40);
    assertThat(reads.stream().filter(read -> read[0].equals(read[1])).count())
        .isGreaterThanOrEqualTo(38);
    int[][] grantsByRequest =
        cluster
            .resourceManager()
            .getRMContext()
            .getRMApps()
            .get(run.applicationId())
            .getCurrentAppAttempt()
            .getRMAppAttemptMetrics()
            .getLocalityStatistics();
    assertThat(grantsByRequest[NodeType.NODE_LOCAL.getIndex()][NodeType.NODE_LOCAL.getIndex()])
        .as("containers granted on a host that was asked for")
        .isGreaterThanOrEqualTo(2);
  }

  /** Writes a file whose one block is on this host, and whose one line names it. */
  private void writeOn(String host, String file) throws IOException {
    DistributedFileSystem files = (DistributedFileSystem) hdfs;
    DatanodeInfo node =
        Stream.of(files.getDataNodeStats())
            .filter(info -> info.getHostName().equals(host))
            .findAny()
            .orElseThrow();
    org.apache.hadoop.fs.Path path = new org.apache.hadoop.fs.Path(file);
    try (OutputStream out =
        files
            .createFile(path)
            .recursive()
            .replication((short) 1)
            .favoredNodes(
                new InetSocketAddress[] {
                  new InetSocketAddress(node.getIpAddr(), node.getXferPort())
                })
            .build()) {
      out.write(host.getBytes(StandardCharsets.UTF_8));
    }
    assertThat(files.getFileBlockLocations(path, 0, 1)[0].getHosts()).containsExactly(host);
  }
}
