package bulti.integration.callers;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs Oozie's own SparkMain as its launcher does: among the sharelib's jars, with no script. */
class OozieTest {
  private static final List<Path> JARS = new ArrayList<>();
  private static final List<String> ON_HDFS = new ArrayList<>();

  @TempDir Path container;

  @BeforeAll
  static void installTheSharelib() throws IOException {
    JARS.add(Submit.testJar());
    for (Path folder :
        List.of(
            Submit.HOME.resolve("jars"),
            Submit.HOME.resolve("oozie/sharelib"),
            Path.of("target/callers").toAbsolutePath())) {
      try (Stream<Path> jars = Files.list(folder)) {
        jars.filter(Files::isRegularFile)
            .filter(jar -> !jar.toString().contains("spark-launcher"))
            .forEach(JARS::add);
      }
    }
    FileSystem hdfs = SharedCluster.get().fileSystem();
    for (Path jar : JARS) {
      org.apache.hadoop.fs.Path shared =
          hdfs.makeQualified(new org.apache.hadoop.fs.Path("/oozie/share/" + jar.getFileName()));
      try (OutputStream out = hdfs.create(shared, (short) 1)) {
        Files.copy(jar, out);
      }
      ON_HDFS.add(shared.toString());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cluster", "client"})
  void aSparkActionRunsAndOozieFindsItsApplication(String mode) throws Exception {
    try (Run run = launch("yarn", mode, Programs.Count.class)) {
      run.succeeded();
      assertThat(container.resolve("counts")).hasContent("[(a,2), (b,1)]");
      assertThat(container.resolve("children"))
          .hasContent(run.applicationId().toString().replace("application", "job"));
      assertThat(run.report().getApplicationTags()).contains("oozie-" + mode);
      assertThat(run.report().getName()).isEqualTo("nightly count");
      assertThat(run.stderr()).doesNotContain("no use for");
    }
  }

  @Test
  void whatMainThrowsReachesOozie() throws Exception {
    try (Run run = launch("local", "client", Programs.Failing.class)) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.stderr())
          .contains("\"main\" java.lang.IllegalStateException: no input for today");
    }
  }

  private Run launch(String master, String mode, Class<?> main) throws IOException {
    EmbeddedCluster cluster = SharedCluster.get();
    for (Path jar : JARS) {
      Files.createSymbolicLink(container.resolve(jar.getFileName()), jar);
    }
    // Oozie finds the ResourceManager in the action's configuration, not on the class path.
    Configuration action = new Configuration(false);
    try (Stream<Path> files = Files.list(cluster.configurationFolder())) {
      files
          .filter(file -> file.toString().endsWith("-site.xml"))
          .forEach(file -> action.addResource(new org.apache.hadoop.fs.Path(file.toUri())));
    }
    assertThat(action.get("yarn.resourcemanager.address")).isNotNull();
    action.set("oozie.spark.master", master);
    action.set("oozie.spark.mode", mode);
    action.set("oozie.spark.name", "nightly count");
    action.set("oozie.spark.class", main.getName());
    action.set("oozie.spark.jar", ON_HDFS.get(0));
    action.set(
        "oozie.spark.spark-opts", "--num-executors 1 --executor-memory 512m --driver-memory 512m");
    action.set("oozie.child.mapreduce.job.tags", "oozie-" + mode);
    action.set("oozie.job.id", "0000001-oozie-W");
    action.set("mapreduce.job.cache.files", String.join(",", ON_HDFS));
    try (OutputStream out = Files.newOutputStream(container.resolve("action.xml"))) {
      action.writeXml(out);
    }
    ProcessBuilder builder =
        new ProcessBuilder(
            "/usr/bin/env",
            "--chdir=" + container,
            System.getProperty("java.home") + "/bin/java",
            "-cp",
            "*:.:" + cluster.configurationFolder(),
            "-Doozie.action.conf.xml=" + container.resolve("action.xml"),
            "-Doozie.action.externalChildIDs=" + container.resolve("children"),
            "-Doozie.launcher.job.id=launcher",
            "-Doozie.job.launch.time=" + System.currentTimeMillis(),
            "org.apache.oozie.action.hadoop.SparkMain",
            container.resolve("counts").toString(),
            "a",
            "b",
            "a");
    builder.environment().put("SPARK_HOME", ".");
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    builder.environment().put("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
    return new Run(builder, cluster);
  }
}
