package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.CountingAgent;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import com.sun.management.HotSpotDiagnosticMXBean;
import java.io.IOException;
import java.io.Serializable;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** What a container's JVM is given, and what it takes of its node. */
class InsideContainersTest {
  /** YARN's default ratio, for a heap of 512 MiB and the least overhead. */
  private static final long VIRTUAL_KIBIBYTES = (long) (2.1 * (512 + 384) * 1024);

  private static final String REFERENCES = "$PWD|{{PWD}}|<LOG_DIR>|$HOME";

  @TempDir Path folder;

  /** Writes what the driver and an executor see, with names in place of their two folders. */
  static final class Describe {
    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = Programs.context()) {
        Files.write(Path.of(arguments[0], "driver"), describe());
        Files.write(
            Path.of(arguments[0], "executor"),
            context.parallelize(List.of(1), 1).map(n -> describe()).first());
        Files.writeString(Path.of(arguments[0], "argument"), named(arguments[1]));
      }
    }

    private static List<String> describe() {
      HotSpotDiagnosticMXBean jvm =
          ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
      return List.of(
          "variable " + named(System.getenv("NOTE")),
          "property " + named(System.getProperty("note")),
          "path " + System.getenv("PATH").matches("/opt/tools:.*/bin.*"),
          "watched " + (Integer.getInteger(CountingAgent.COUNT) > 1000),
          "shared " + System.getProperty("java.vm.info").contains("sharing"),
          "processors " + jvm.getVMOption("ActiveProcessorCount").getValue());
    }

    private static String named(String text) {
      return text.replace(System.getenv("PWD"), "WORK")
          .replace(System.getProperty("spark.yarn.app.container.log.dir"), "LOGS");
    }
  }

  /** Shuffles deeply nested records in four tasks at once, and prints how many arrived. */
  static final class DeepRecords {
    private static final class Link implements Serializable {
      Link next;
    }

    public static void main(String[] arguments) throws Exception {
      try (JavaSparkContext context = Programs.context()) {
        System.out.println(
            context
                .parallelize(Programs.range(40), 4)
                .mapToPair(n -> new Tuple2<>(n, chain()))
                .groupByKey(4)
                .map(group -> group._2().iterator().next().next == null ? 0 : 1)
                .reduce(Integer::sum));
        Programs.pause(arguments[0], "done");
      }
    }

    private static Link chain() {
      Link first = new Link();
      Link last = first;
      for (int i = 0; i < 20_000; i++) {
        last.next = new Link();
        last = last.next;
      }
      return first;
    }
  }

  @Test
  void referencesExpandAsInSparkAndAgentsRun() throws Exception {
    String options =
        "-javaagent:{{PWD}}/agent.jar -XX:StartFlightRecording=filename=<LOG_DIR>/run.jfr -Dnote="
            + REFERENCES;
    Submit submit =
        Submit.onYarn("cluster")
            .flags("--num-executors", 1, "--files", CountingAgent.jarIn(folder))
            .conf("spark.driver.extraJavaOptions", options)
            .conf("spark.executor.extraJavaOptions", options + " -XX:+UseG1GCC")
            .conf("spark.executor.limitActiveProcessorCount.enabled", true);
    for (String prefix : List.of("spark.executorEnv.", "spark.yarn.appMasterEnv.")) {
      submit.conf(prefix + "NOTE", REFERENCES).conf(prefix + "PATH", "/opt/tools:$PATH");
    }

    Run run = submit.run(Describe.class, folder, REFERENCES).succeeded();

    String both =
        """
        variable WORK|WORK|LOGS|$HOME
        property $PWD|WORK|LOGS|$HOME
        path true
        watched true
        shared true
        """;
    assertThat(folder.resolve("driver")).hasContent(both + "processors -1");
    assertThat(folder.resolve("executor")).hasContent(both + "processors 1");
    assertThat(folder.resolve("argument")).hasContent("$PWD|WORK|LOGS|$HOME");
    assertThat(run.stderr()).containsOnlyOnce("-XX:+UseG1GCC in the JVM options of the executors");
  }

  @Test
  void smallContainersStayBelowYarnsLimitOnVirtualMemory() throws Exception {
    try (Run run =
        Submit.onYarn("client")
            .flags("--num-executors", 1, "--executor-cores", 4)
            .start(DeepRecords.class, folder)) {
      Scene.awaitPause(run, folder, "done");
      List<ProcessHandle> containers = Scene.processesOf(run.applicationId());
      assertThat(containers).hasSizeGreaterThanOrEqualTo(2);
      for (ProcessHandle container : containers) {
        assertThat(virtualKibibytes(container.pid())).isLessThan(VIRTUAL_KIBIBYTES);
      }
      Scene.resume(folder, "done");
      assertThat(run.succeeded().stdout()).isEqualTo("40\n");
    }
  }

  @Test
  @Tag("slow")
  void theEmbeddedClusterKillsAContainerThatIsAboveIt() throws Exception {
    try (Run run =
        Submit.onYarn("cluster")
            .conf("spark.yarn.maxAppAttempts", 1)
            .conf("spark.driver.extraJavaOptions", "-XX:CompressedClassSpaceSize=3g")
            .start(DeepRecords.class, folder)) {
      assertThat(run.exitCode()).isEqualTo(1);
      assertThat(run.stderr()).contains("virtual memory").containsOnlyOnce("Submitted application");
    }
  }

  private static long virtualKibibytes(long process) throws IOException {
    String status = Files.readString(Path.of("/proc/" + process + "/status"));
    return Long.parseLong(status.replaceFirst("(?s).*VmPeak:\\s*(\\d+).*", "$1"));
  }
}
