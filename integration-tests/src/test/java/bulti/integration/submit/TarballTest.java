package bulti.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The tarball, unpacked read-only far from the checkout. */
class TarballTest {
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
      jar = jars.findFirst().orElseThrow();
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
  void countsWordsOnJava25WithoutAWarning() throws Exception {
    Optional<Path> java;
    try (Stream<Path> homes = Files.list(Path.of(System.getProperty("java.home")).getParent())) {
      java = homes.filter(TarballTest::isJava25).findFirst();
    }
    assumeTrue(java.isPresent(), "no Java 25 is installed beside this JVM");
    assertThat(countWords(java.get(), "only").stderr()).doesNotContainIgnoringCase("warning");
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

  private static boolean isJava25(Path javaHome) {
    try {
      return Files.readString(javaHome.resolve("release")).contains("JAVA_VERSION=\"25");
    } catch (IOException noJava) {
      return false;
    }
  }

  private static Run run(Object... words) throws Exception {
    List<String> command = new ArrayList<>();
    Stream.of(words).map(Object::toString).forEach(command::add);
    return new Run(new ProcessBuilder(command), null).succeeded();
  }
}
