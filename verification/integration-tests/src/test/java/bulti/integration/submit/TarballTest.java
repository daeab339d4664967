package bulti.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bulti.integration.harness.OtherJava;
import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The tarball, unpacked read-only far from the checkout. */
class TarballTest {
  private static final String RUNTIME_MODULES =
      "java.se,jdk.unsupported,jdk.management,jdk.net,jdk.security.auth,jdk.security.jgss";

  @TempDir static Path root;
  private static Path home;

  @TempDir Path work;

  @BeforeAll
  static void unpack() throws Exception {
    Path tarball =
        Submit.HOME.resolveSibling("bulti-" + System.getProperty("bulti.test.version") + ".tar.gz");
    assumeTrue(Files.exists(tarball), "the tarball was skipped");
    home = Files.createDirectory(root.resolve("bulti"));
    run("tar", "xzf", tarball, "--strip-components=1", "-C", home);
    run("chmod", "-R", "a-w", home);
  }

  @AfterAll
  static void allowRemoval() throws Exception {
    run("chmod", "-R", "u+w", root);
  }

  @Test
  void countsWordsAndReplacesItsArchiveWhenAJarChanges() throws Exception {
    Path java = Path.of(System.getProperty("java.home"));
    assertThat(countWords(java, "first").stderr()).contains("Preparing");
    List<Path> archives = archives();
    assertThat(archives).hasSize(1);
    assertThat(countWords(java, "second").stderr()).doesNotContain("Preparing");
    assertThat(Files.readString(work.resolve("second.classes")))
        .contains("org.apache.spark.SparkConf source: shared objects file");

    // The same size and time, as a reproducible build may give to other content.
    Path jar;
    try (Stream<Path> jars = Files.list(home.resolve("jars"))) {
      jar = jars.filter(Files::isRegularFile).findFirst().orElseThrow();
    }
    run("touch", "-r", jar, jar);
    run(
        "env",
        "BULTI_CDS=off",
        "JAVA_HOME=" + java,
        cache(),
        home.resolve("bin/spark-submit"),
        "--version");
    assertThat(archives.get(0)).doesNotExist();
  }

  @Test
  void noScriptNeedsACheckout() throws IOException {
    try (Stream<Path> scripts = Files.list(home.resolve("bin"))) {
      for (Path script : scripts.toList()) {
        assertThat(Files.readAllLines(script))
            .as("%s", script)
            .noneMatch(line -> line.matches("bulti_build (?!dist$).*"));
      }
    }
  }

  @Test
  void countsWordsOnJava25WithoutAWarning() throws Exception {
    assertThat(countWords(OtherJava.home(25), "only").stderr())
        .doesNotContainIgnoringCase("warning");
    assertThat(archives()).hasSize(1);
  }

  @Test
  void runsFromAFolderWithASpaceInItsName() throws Exception {
    Path copy = work.resolve("my bulti");
    run("cp", "-R", home, copy);
    run("chmod", "-R", "u+w", copy);
    Path text = Files.writeString(work.resolve("text"), "spark flies spark\n");
    Run run =
        run("env", "BULTI_CDS=off", cache(), copy.resolve("bin/run-example"), "WordCount", text);
    assertThat(run.stdout()).contains("spark", "flies").hasLineCount(2);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"17, client", "25, cluster"})
  void aJavaRuntimeIsEnoughOnYarnAndTheShellAsksForAJdk(int release, String mode) throws Exception {
    Path runtime = work.resolve("jre");
    run(
        OtherJava.home(release).resolve("bin/jlink"),
        "--add-modules",
        RUNTIME_MODULES,
        "--output",
        runtime);
    EmbeddedCluster cluster = SharedCluster.get();
    String text = "/tarball/" + release;
    try (OutputStream out = cluster.fileSystem().create(new org.apache.hadoop.fs.Path(text))) {
      out.write("spark flies spark\n".getBytes(StandardCharsets.UTF_8));
    }
    List<Object> bare =
        List.of("env", "-i", "JAVA_HOME=" + runtime, cache(), "SPARK_LOCAL_IP=127.0.0.1");

    Run job =
        new Run(
                command(
                    bare,
                    "HADOOP_CONF_DIR=" + cluster.configurationFolder(),
                    home.resolve("bin/run-example"),
                    "--master=yarn",
                    "--deploy-mode=" + mode,
                    "--conf=spark.yarn.appMasterEnv.JAVA_HOME=" + runtime,
                    "--conf=spark.executorEnv.JAVA_HOME=" + runtime,
                    "WordCount",
                    "hdfs://" + text),
                cluster)
            .succeeded();
    Run shell = new Run(command(bare, home.resolve("bin/spark-jshell")), null);

    assertThat(job.stdout() + job.containerLogs()).contains("2 spark", "1 flies");
    assertThat(job.stderr() + job.containerLogs()).doesNotContainIgnoringCase("warn");
    assertThat(shell.exitCode()).isEqualTo(1);
    assertThat(shell.stderr()).contains("needs a JDK").hasLineCount(1);
    // The superuser can write whatever the modes say.
    assertThat(run("find", home, "-newer", runtime).stdout()).isEmpty();
  }

  /** Runs through a link, in an empty environment. */
  private Run countWords(Path java, String name) throws Exception {
    Path text = Files.writeString(work.resolve("text"), "spark flies spark\n");
    Path link = Files.createSymbolicLink(work.resolve(name), home.resolve("bin/run-example"));
    String log = "--driver-java-options=-Xlog:class+load:" + work.resolve(name + ".classes");
    Run run = run("env", "-i", "JAVA_HOME=" + java, cache(), link, log, "WordCount", text);
    assertThat(run.stdout()).containsPattern("2\\s+spark|spark\\s+2").hasLineCount(2);
    return run;
  }

  private String cache() {
    return "XDG_CACHE_HOME=" + work.resolve("cache");
  }

  private List<Path> archives() throws IOException {
    try (Stream<Path> files = Files.walk(work.resolve("cache"))) {
      return files.filter(file -> file.endsWith("classes.jsa")).toList();
    }
  }

  private static Run run(Object... words) throws Exception {
    return new Run(command(List.of(), words), null).succeeded();
  }

  private static ProcessBuilder command(List<Object> first, Object... more) {
    return new ProcessBuilder(
        Stream.concat(first.stream(), Stream.of(more)).map(Object::toString).toList());
  }
}
