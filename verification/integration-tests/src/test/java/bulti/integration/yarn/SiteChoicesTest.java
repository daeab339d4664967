package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.Deflater;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.server.resourcemanager.nodelabels.RMNodeLabelsManager;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Where an application's containers run, and whose jars they load. */
@Tag("slow")
class SiteChoicesTest {
  private static final Path LIBRARIES = Path.of("target/libraries").toAbsolutePath();

  @TempDir Path folder;

  /** Guava comes as a package, Jackson from HDFS, Netty from every node and commons from here. */
  @ParameterizedTest
  @CsvSource({"client, spark.yarn.jars", "cluster, spark.yarn.archive"})
  void usersLibrariesWinOverARuntimeThatIsOnHdfsAlready(String mode, String setting)
      throws Exception {
    FileSystem hdfs = SharedCluster.get().fileSystem();
    Path engine = Submit.HOME.resolve("jars");
    String runtime =
        setting.endsWith("jars") ? upload(hdfs, engine) + "/*.jar" : upload(hdfs, zip(engine));
    String jars =
        String.join(
            ",",
            upload(hdfs, LIBRARIES.resolve("jackson-core.jar")),
            "local:" + LIBRARIES.resolve("netty-common.jar"),
            LIBRARIES.resolve("commons-lang3.jar").toString());
    String staging = Scene.freshPath();

    Submit.onYarn(mode)
        .env("DEFAULT_ARTIFACT_REPOSITORY", folder.resolve("empty").toUri().toString())
        .flags(
            "--jars", jars, "--packages", "example:old-guava:1", "--repositories", publishGuava())
        .conf("spark.jars.ivy", folder.resolve("packages"))
        .conf("spark.shuffle.readHostLocalDisk", false)
        .conf("spark.yarn.stagingDir", staging)
        .conf(setting, runtime)
        .run(TellLibraries.class, folder)
        .succeeded();

    String own =
        "[old-guava-1.jar, jackson-core.jar, netty-common.jar, commons-lang3.jar, commons-io]";
    assertThat(Files.readAllLines(folder.resolve("seen"))).containsExactly(own, own);
    assertThat(hdfs.globStatus(new org.apache.hadoop.fs.Path(staging, "*/.bultiRuntime")))
        .isEmpty();
  }

  @Test
  void aRuntimeSettingLeftOverFromSparkIsNamed() throws Exception {
    Run run =
        Submit.onYarn("cluster")
            .conf("spark.yarn.jars", "local:" + LIBRARIES + "/*")
            .conf("spark.yarn.maxAppAttempts", 1)
            .run(Programs.Pause.class, folder);

    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains("none of Bulti's jars", "spark.yarn.jars");
  }

  @Test
  void labelsPlaceTheDriverAndTheExecutorsWhereverTheInputIs() throws Exception {
    ClusterLayout layout =
        ClusterLayout.TWO_NODES
            .withNodes(3)
            .withDistinctHosts()
            .with("dfs.replication", "3")
            .with("yarn.node-labels.enabled", "true")
            .with("yarn.node-labels.fs-store.root-dir", folder.resolve("labels").toUri().toString())
            .with("yarn.scheduler.capacity.root.default.accessible-node-labels", "steady,cheap");
    for (String queue : List.of("root", "root.default")) {
      for (String label : List.of("steady", "cheap")) {
        layout =
            layout.with(
                "yarn.scheduler.capacity."
                    + queue
                    + ".accessible-node-labels."
                    + label
                    + ".capacity",
                "100");
      }
    }
    try (EmbeddedCluster cluster = EmbeddedCluster.start(layout)) {
      RMNodeLabelsManager labels = cluster.resourceManager().getRMContext().getNodeLabelManager();
      labels.addToCluserNodeLabelsWithDefaultExclusivity(Set.of("steady", "cheap"));
      labels.replaceLabelsOnNode(
          Map.of(cluster.nodeId(1), Set.of("steady"), cluster.nodeId(2), Set.of("cheap")));

      Run run =
          Submit.on(cluster, "cluster")
              .conf("spark.yarn.am.nodeLabelExpression", "steady")
              .conf("spark.yarn.executor.nodeLabelExpression", "cheap")
              .run(Programs.WhereRead.class, Scene.write(cluster.fileSystem(), "/input", "read on"))
              .succeeded();

      assertThat(run.report().getHost()).isEqualTo(layout.host(1));
      assertThat(run.containerLogs()).contains("read on " + layout.host(2));
      assertThat(cluster.logFolder(0).resolve(run.applicationId().toString())).doesNotExist();
    }
  }

  private static String upload(FileSystem hdfs, Path local) throws IOException {
    org.apache.hadoop.fs.Path copy =
        hdfs.makeQualified(
            new org.apache.hadoop.fs.Path(Scene.freshPath(), local.getFileName().toString()));
    hdfs.copyFromLocalFile(new org.apache.hadoop.fs.Path(local.toUri()), copy);
    return copy.toString();
  }

  private Path zip(Path jars) throws IOException {
    Path archive = folder.resolve("runtime.zip");
    try (ZipOutputStream zip =
        new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(archive)))) {
      zip.setLevel(Deflater.NO_COMPRESSION);
      for (File jar : jars.toFile().listFiles(File::isFile)) {
        zip.putNextEntry(new ZipEntry(jar.getName()));
        Files.copy(jar.toPath(), zip);
      }
    }
    return archive;
  }

  private Path publishGuava() throws IOException {
    Path repository = folder.resolve("repository");
    Path home = Files.createDirectories(repository.resolve("example/old-guava/1"));
    Files.copy(LIBRARIES.resolve("guava.jar"), home.resolve("old-guava-1.jar"));
    Files.writeString(
        home.resolve("old-guava-1.pom"),
        """
        <project><modelVersion>4.0.0</modelVersion>
        <groupId>example</groupId><artifactId>old-guava</artifactId><version>1</version></project>
        """);
    return repository;
  }

  /** Writes which jars the driver's libraries come from, and after a shuffle, those of tasks. */
  static final class TellLibraries {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = Programs.context()) {
        List<String> seen = new ArrayList<>(List.of(origins()));
        seen.addAll(
            context.parallelize(Programs.range(8), 8).map(n -> origins()).distinct().collect());
        Files.write(Path.of(arguments[0], "seen"), seen);
      }
    }

    private static String origins() throws ClassNotFoundException {
      List<String> jars = new ArrayList<>();
      for (String name :
          List.of(
              "com.google.common.base.Preconditions",
              "com.fasterxml.jackson.core.JsonFactory",
              "io.netty.util.AsciiString",
              "org.apache.commons.lang3.StringUtils",
              "org.apache.commons.io.IOUtils")) {
        String path =
            Class.forName(name).getProtectionDomain().getCodeSource().getLocation().getPath();
        // Staged copies have a number in front, and Bulti's own jars a version behind.
        jars.add(
            path.replaceFirst(".*/(file-[0-9]+-)?", "")
                .replaceFirst("(-[0-9]+\\.[0-9.]+)\\.jar", ""));
      }
      return jars.toString();
    }
  }
}
