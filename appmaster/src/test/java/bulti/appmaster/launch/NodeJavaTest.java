package bulti.appmaster.launch;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.fs.FileUtil;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the script on a node whose Javas are in a folder of the test's, and that has no PATH. */
class NodeJavaTest {
  private static final int OWN = Runtime.version().feature();

  @TempDir Path node;
  private Path javaHome;

  @BeforeEach
  void installJava8() throws IOException {
    javaHome = install("jvm/eight", "1.8.0_472-b08");
  }

  @Test
  void theNodesOwnJavaIsTakenIfItIsNewEnough() throws Exception {
    install("jvm/own", OWN + ".0.1+9");
    javaHome = install("chosen by name", "17+35");
    assertThat(run(JavaRuntime.platform(), "echo " + NodeJava.COMMAND))
        .isEqualTo(javaHome + "/bin/java\n");
  }

  @Test
  void ofTheOthersTheNearestToTheSubmittersIsTaken() throws Exception {
    install("jvm/a", "11.0.2+9");
    install("jvm/b", OWN + 4 + "+36");
    Path nearest = install("jvm/c", OWN + 1 + ".0.2+9");
    install("jvm/d", OWN + 2 + "-ea+1");
    assertThat(run(JavaRuntime.platform(), "echo " + NodeJava.COMMAND).lines())
        .last()
        .isEqualTo(nearest + "/bin/java");
  }

  @Test
  void aNodeWithNoneAsksForARuntimeOnlyOnTheSubmittersPlatform() throws Exception {
    String alike = run(JavaRuntime.platform(), "echo started");
    assertThat(NodeJava.isWanted(alike)).isTrue();
    assertOneSentence(alike);

    String other = run("solaris*-sparc", "echo started");
    assertThat(NodeJava.isWanted(other)).isFalse();
    assertOneSentence(other);
  }

  @Test
  void theCommandThatYarnQuotesOnAKillIsNoComplaint() {
    assertThat(NodeJava.isWanted(NodeJava.script())).isFalse();
    assertThat(NodeJava.complaint(NodeJava.script())).isEmpty();
  }

  @Test
  void aShippedRuntimeThatDoesNotStartIsNotAskedForAgain() throws Exception {
    Files.createDirectory(node.resolve(JavaRuntime.LINK));
    String output = run(JavaRuntime.platform(), "echo started");
    assertThat(NodeJava.isWanted(output)).isFalse();
    assertOneSentence(output);
  }

  @Test
  void theShippedRuntimeRunsWithNothingOfTheSubmittersMachine() throws Exception {
    Path archive = node.resolve(JavaRuntime.name());
    JavaRuntime.pack(Files.newOutputStream(archive));
    Path shipped = node.resolve(JavaRuntime.LINK);
    FileUtil.unTar(archive.toFile(), shipped.toFile());

    assertThat(shipped.resolve("conf/security/java.security").toRealPath()).startsWith(shipped);
    assertThat(
            run(JavaRuntime.platform(), NodeJava.COMMAND + " -XshowSettings:properties -version"))
        .contains("java.home = " + shipped.toRealPath());
  }

  private static void assertOneSentence(String output) {
    assertThat(output)
        .hasLineCount(1)
        .contains("node1", "spark.yarn.appMasterEnv.JAVA_HOME", "spark.executorEnv.JAVA_HOME");
    assertThat(NodeJava.complaint("[12:00] Exit code: 1\n" + output + "More"))
        .contains(output.strip());
  }

  private Path install(String folder, String version) throws IOException {
    Path java = Files.createDirectories(node.resolve(folder).resolve("bin")).resolve("java");
    Files.writeString(java, "#!/bin/sh\necho 'openjdk full version \"" + version + "\"' >&2\n");
    Files.setPosixFilePermissions(java, PosixFilePermissions.fromString("rwx------"));
    return node.resolve(folder);
  }

  private String run(String platform, String command) throws Exception {
    String script = NodeJava.script(List.of(node + "/jvm/*", node + "/none/*"), platform) + command;
    ProcessBuilder builder = new ProcessBuilder("/bin/bash", "-c", script);
    builder
        .environment()
        .putAll(Map.of("JAVA_HOME", javaHome.toString(), "PATH", "/none", "NM_HOST", "node1"));
    Process shell = builder.directory(node.toFile()).redirectErrorStream(true).start();
    return new String(shell.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
