package bulti.integration.callers;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.EmbeddedCluster;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LauncherTest {
  private static final Path SPARKS_JAR =
      Path.of("target/callers/spark-launcher_2.13.jar").toAbsolutePath();
  private static final String SPARKS = SPARKS_JAR.toString();
  private static final String BULTIS = Submit.HOME + "/jars/*";

  @TempDir Path folder;

  @Test
  void sparksLauncherSeesTheIdAndEachState() throws Exception {
    try (Run run = launch(SPARKS, "child yarn cluster", Programs.Count.class)) {
      assertThat(run.succeeded().stdout().lines())
          .containsExactly(
              "CONNECTED", "SUBMITTED", "RUNNING", "FINISHED", "id " + run.applicationId());
      assertThat(folder.resolve("counts")).hasContent("[(a,2), (b,1)]");
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"cluster", "client"})
  void sparksLauncherStopsAnApplication(String mode) throws Exception {
    try (Run run = launch(SPARKS, "child yarn " + mode, Programs.Endless.class)) {
      assertThat(run.succeeded().stdout().lines())
          .endsWith("RUNNING", "KILLED", "id " + run.applicationId());
      assertThat(run.finalReport().getFinalApplicationStatus())
          .isIn(FinalApplicationStatus.KILLED, FinalApplicationStatus.FAILED);
    }
  }

  @Test
  void bultisLauncherSubmitsFromAThread() throws Exception {
    try (Run run = launch(BULTIS, "thread yarn cluster", Programs.Count.class)) {
      assertThat(run.succeeded().stdout().lines())
          .endsWith("FINISHED", "id " + run.applicationId());
      assertThat(folder.resolve("counts")).hasContent("[(a,2), (b,1)]");
    }
  }

  @Test
  void eitherLauncherFollowsALocalApplication() throws Exception {
    for (String library : List.of(SPARKS, BULTIS)) {
      try (Run run = launch(library, "child local client", Programs.Count.class)) {
        assertThat(run.succeeded().stdout()).startsWith("CONNECTED\nRUNNING\nFINISHED\nid local-");
      }
    }
  }

  @Test
  void aMainThatFailsAfterItsContextIsNeverSeenAsFinished() throws Exception {
    try (Run run = launch(SPARKS, "child local client", Programs.Failing.class)) {
      assertThat(run.succeeded().stdout()).startsWith("CONNECTED\nRUNNING\nFAILED\n");
    }
  }

  @Test
  void bultisLauncherStopsALocalApplication() throws Exception {
    try (Run run = launch(BULTIS, "child local client", Programs.Endless.class)) {
      assertThat(run.succeeded().stdout()).startsWith("CONNECTED\nRUNNING\nKILLED\nid local-");
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SparkLauncher",
        "AbstractLauncher",
        "InProcessLauncher",
        "SparkAppHandle",
        "SparkAppHandle$State",
        "SparkAppHandle$Listener"
      })
  void programsCompiledAgainstSparksLauncherLink(String simpleName) throws Exception {
    String name = "org.apache.spark.launcher." + simpleName;
    try (URLClassLoader spark = new URLClassLoader(new URL[] {SPARKS_JAR.toUri().toURL()}, null)) {
      assertThat(members(Class.forName(name))).containsAll(members(spark.loadClass(name)));
    }
  }

  private static List<String> members(Class<?> type) throws IllegalAccessException {
    List<String> members = new ArrayList<>();
    for (Method method : type.getMethods()) {
      members.add(method.getReturnType() + method.getName() + List.of(method.getParameterTypes()));
    }
    for (Field field : type.getFields()) {
      members.add(field.getName() + "=" + field.get(null));
    }
    Stream.of(type.getConstructors()).map(Object::toString).forEach(members::add);
    return members;
  }

  private Run launch(String library, String how, Class<?> main) throws Exception {
    EmbeddedCluster cluster = how.contains("yarn") ? SharedCluster.get() : null;
    String classPath = library + ":" + Submit.testJar();
    ProcessBuilder builder = new ProcessBuilder();
    if (cluster != null) {
      classPath += ":" + cluster.configurationFolder();
      builder.environment().put("HADOOP_CONF_DIR", cluster.configurationFolder().toString());
    }
    builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
    builder.environment().put("SPARK_HOME", Submit.HOME.toString());
    builder.environment().put("SPARK_LOCAL_IP", "127.0.0.1");
    List<String> command = builder.command();
    command.addAll(List.of(System.getProperty("java.home") + "/bin/java", "-cp", classPath));
    command.add(Launch.class.getName());
    command.addAll(List.of(how.split(" ")));
    command.addAll(List.of(Submit.testJar().toString(), main.getName()));
    command.addAll(List.of(folder.resolve("counts").toString(), "a", "b", "a"));
    return new Run(builder, cluster);
  }
}
