package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SubmitterTest {
  private static final String AWKWARD =
      "a  b {\"k\":{\"n\":1}} {{USER}} $PWD_ <ADD_OPENS> <CPS> $HOME ${X} `echo hi` $(id) it's \\ \\n ; & * é\nnext";

  private final EmbeddedCluster cluster = SharedCluster.get();
  private final FileSystem hdfs = cluster.fileSystem();
  @TempDir Path folder;

  @Test
  void wordsAndFilesReachContainersAsGiven() throws Exception {
    Path archive = folder.resolve("some.zip");
    try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(archive))) {
      zip.putNextEntry(new ZipEntry("inner.txt"));
      zip.write("from the archive".getBytes(StandardCharsets.UTF_8));
    }
    Path local = Files.writeString(folder.resolve("a file.txt"), "from this machine");
    String shared = Scene.write(hdfs, Scene.freshPath() + "/shared.txt", "from HDFS");
    String option = "'-Dnote=" + AWKWARD.replace("'", "'\"'\"'") + "'";
    Path settings = folder.resolve("settings");
    Properties properties = new Properties();
    properties.putAll(
        Map.of(
            "spark.note",
            AWKWARD,
            "spark.yarn.appMasterEnv.NOTE",
            AWKWARD,
            "spark.executorEnv.NOTE",
            AWKWARD,
            "spark.driver.extraJavaOptions",
            option,
            "spark.executor.extraJavaOptions",
            option,
            "spark.files",
            local + "#renamed é,hdfs://" + shared));
    try (OutputStream out = Files.newOutputStream(settings)) {
      properties.store(out, null);
    }
    String argument = AWKWARD.replace("é", "e");

    Run run =
        Submit.onYarn("cluster")
            .flags(
                "--properties-file",
                settings,
                "--num-executors",
                1,
                "--name",
                "nightly",
                "--archives",
                archive + "#unpacked")
            .conf("spark.yarn.tags", "oozie-1,nightly")
            .conf("spark.yarn.priority", 3)
            .run(Programs.LookAround.class, folder, argument)
            .succeeded();

    List<String> inAContainer =
        List.of(AWKWARD, AWKWARD, "from this machine", "from HDFS", "from the archive");
    assertThat(Files.readString(folder.resolve("seen")).split("\0"))
        .containsExactlyElementsOf(
            Stream.of(List.of(argument, AWKWARD), inAContainer, inAContainer)
                .flatMap(List::stream)
                .toList());
    ApplicationReport report = run.report();
    assertThat(report.getName()).isEqualTo("nightly");
    assertThat(report.getApplicationType()).isEqualTo("SPARK");
    assertThat(report.getApplicationTags()).containsExactlyInAnyOrder("oozie-1", "nightly");
    assertThat(report.getPriority().getPriority()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(strings = {"client", "cluster"})
  void sigtermKillsTheApplicationAndLeavesNothing(String mode) throws Exception {
    try (Run run =
        Submit.onYarn(mode)
            .flags("--num-executors", 1)
            .start(
                mode.equals("client") ? Programs.SumTwice.class : Programs.Pause.class,
                folder,
                "/never")) {
      Scene.awaitPause(run, folder, "between");

      run.process().destroy();

      assertThat(run.exitCode()).isEqualTo(143);
      assertThat(run.report().getFinalApplicationStatus()).isEqualTo(FinalApplicationStatus.KILLED);
      Scene.assertNothingLeft(cluster, run.applicationId());
    }
  }

  @Test
  void applicationEndsWhenItsClientModeDriverIsKilledOutright() throws Exception {
    try (Run run =
        Submit.onYarn("client")
            .flags("--num-executors", 1)
            .start(Programs.SumTwice.class, folder, "/never")) {
      Scene.awaitPause(run, folder, "between");

      run.process().destroyForcibly();

      assertThat(run.finalReport().getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.FAILED);
      Await.until("the staging folder is gone", () -> !Scene.isStaged(hdfs, run.applicationId()));
      Scene.assertNothingLeft(cluster, run.applicationId());
    }
  }

  @Test
  void clientModeJobOutlivesItsApplicationMaster() throws Exception {
    String output = Scene.freshPath();
    try (Run run =
        Submit.onYarn("client")
            .flags("--num-executors", 1)
            .start(Programs.SumTwice.class, folder, output)) {
      Scene.awaitPause(run, folder, "between");

      Scene.processesOf(run.applicationId()).stream()
          .filter(process -> Scene.commandLine(process).contains("ApplicationMaster"))
          .forEach(ProcessHandle::destroyForcibly);
      Await.until(
          "a second attempt begins",
          () -> run.report().getCurrentApplicationAttemptId().getAttemptId() == 2);
      Await.until(
          "the first attempt's executor is gone",
          () ->
              Scene.processesOf(run.applicationId()).stream()
                  .noneMatch(process -> Scene.commandLine(process).contains("_01_0")));
      Scene.resume(folder, "between");

      assertThat(run.succeeded().report().getFinalApplicationStatus())
          .isEqualTo(FinalApplicationStatus.SUCCEEDED);
      assertThat(Scene.readParts(hdfs, output)).isEqualTo(Scene.SUMS);
    }
  }

  @Test
  void detachedApplicationIsFoundKilledAndSweptButNoOtherFolderIs() throws Exception {
    Run detached =
        Submit.onYarn("cluster")
            .conf("spark.yarn.submit.waitAppCompletion", false)
            .run(Programs.Pause.class, folder)
            .succeeded();
    ApplicationId killed = detached.applicationId();
    Await.until(
        "it runs",
        () -> detached.report().getYarnApplicationState() == YarnApplicationState.RUNNING);
    assertThat(Submit.onYarn("cluster").flags("--status", killed).start().succeeded().stdout())
        .contains("State: RUNNING");
    Submit.onYarn("cluster").flags("--kill", killed).start().succeeded();
    assertThat(detached.report().getYarnApplicationState()).isEqualTo(YarnApplicationState.KILLED);
    assertThat(Scene.isStaged(hdfs, killed)).isTrue();

    String ofAnotherCluster = "application_1_0001";
    Scene.write(hdfs, ".sparkStaging/" + ofAnotherCluster + "/_BULTI_SWEEPABLE", "");
    Scene.resume(folder, "between");
    ApplicationId preserved =
        Submit.onYarn("cluster")
            .conf("spark.yarn.preserve.staging.files", true)
            .run(Programs.Pause.class, folder)
            .succeeded()
            .applicationId();
    assertThat(Scene.isStaged(hdfs, killed)).isFalse();
    Submit.onYarn("cluster").run(Programs.Pause.class, folder).succeeded();

    for (Object kept : List.of(ofAnotherCluster, preserved)) {
      assertThat(hdfs.delete(new org.apache.hadoop.fs.Path(".sparkStaging/" + kept), true))
          .as(kept + " was kept")
          .isTrue();
    }
  }

  @Test
  void concurrentSubmitsShareOnePrivateRuntimeThatLaterOnesReuse() throws Exception {
    Scene.resume(folder, "between");
    String area = Scene.freshPath();
    hdfs.mkdirs(new org.apache.hadoop.fs.Path(area));
    hdfs.setPermission(new org.apache.hadoop.fs.Path(area), new FsPermission((short) 0777));
    Callable<Run> submit =
        () ->
            Submit.onYarn("cluster")
                .env("HADOOP_USER_NAME", "analyst")
                .conf("spark.yarn.stagingDir", area)
                .start(Programs.Pause.class, folder);
    org.apache.hadoop.fs.Path runtimes =
        new org.apache.hadoop.fs.Path(area, "analyst/.bultiRuntime");

    for (Run run : List.of(submit.call(), submit.call())) {
      assertThat(run.succeeded().report().getUser()).isEqualTo("analyst");
    }
    FileStatus[] uploaded = hdfs.listStatus(runtimes);
    submit.call().succeeded();

    assertThat(uploaded).hasSize(1);
    assertThat(hdfs.listStatus(runtimes))
        .extracting(FileStatus::getModificationTime)
        .containsExactly(uploaded[0].getModificationTime());
    assertThat(hdfs.getFileStatus(runtimes).getPermission()).hasToString("rwx------");
    assertThat(hdfs.listStatus(new org.apache.hadoop.fs.Path(area, "analyst/.sparkStaging")))
        .isEmpty();
  }
}
