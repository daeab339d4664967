package bulti.integration.submit;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.LoggerFactory;
import scala.Tuple2;

/** What only the real process shows: its JVM, its streams and its exit code. */
class ScriptTest {
  @TempDir Path folder;

  public static final class ShowJvm {
    public static void main(String[] arguments) {
      ManagementFactory.getRuntimeMXBean().getInputArguments().forEach(System.out::println);
      System.out.println(List.of(arguments));
      System.out.println(System.getProperty("java.class.path"));
    }
  }

  public static final class Logs {
    public static void main(String[] arguments) {
      LoggerFactory.getLogger("org.apache.hadoop.Library").info("library chatter");
      LoggerFactory.getLogger("org.apache.hadoop.Library").warn("library {}", "warning");
      LoggerFactory.getLogger("com.example.Job").info("job news");
    }
  }

  public static final class Throws {
    public static void main(String[] arguments) {
      // A thread that would keep the JVM alive.
      new java.util.Timer()
          .schedule(
              new java.util.TimerTask() {
                @Override
                public void run() {}
              },
              1,
              1000);
      throw new IllegalStateException("no input for today");
    }
  }

  public static final class SmallJob {
    public static void main(String[] arguments) {
      try (JavaSparkContext context = new JavaSparkContext(new SparkConf())) {
        System.out.println(
            context
                .parallelize(List.of(1, 2, 3), 2)
                .mapToPair(n -> new Tuple2<>("sum", n))
                .reduceByKey(Integer::sum)
                .collect());
      }
    }
  }

  @Test
  void eachSubmitGetsItsOwnHeapThoughOptionsAreRemembered() throws Exception {
    for (String heap : List.of("600", "700", "600")) {
      Submit submit = Submit.plain().flags("--name", "--driver-memory", "--driver-memory", heap);
      assertThat(output(submit, ShowJvm.class, "--driver-memory", "9g", "", "*").lines())
          .contains("-Xmx" + heap + "m", "-XX:+UseParallelGC", "[--driver-memory, 9g, , *]");
    }
  }

  @Test
  void theDefaultsFileShapesTheJvm() throws Exception {
    Files.writeString(
        folder.resolve("spark-defaults.conf"),
        """
        spark.driver.memory 640m
        spark.driver.extraClassPath /opt/extra
        spark.driver.extraJavaOptions -XX:+UseG1GC -Dnote="$HOME `id` *"
        """);
    String jvm = output(Submit.plain().env("SPARK_CONF_DIR", folder.toString()), ShowJvm.class);
    assertThat(jvm.lines()).contains("-Xmx640m", "-XX:+UseG1GC", "-Dnote=$HOME `id` *");
    assertThat(jvm).contains(":/opt/extra").doesNotContain("ParallelGC");
  }

  @Test
  void aCollectorInTheEnvironmentWins() throws Exception {
    assertThat(output(Submit.plain().env("JAVA_TOOL_OPTIONS", "-XX:+UseG1GC"), ShowJvm.class))
        .contains("-XX:+UseG1GC")
        .doesNotContain("ParallelGC");
  }

  @Test
  void theLogGoesToStandardErrorWithoutTheLibrariesChatter() throws Exception {
    Run run = Submit.plain().run(Logs.class).succeeded();
    assertThat(run.stdout()).isEmpty();
    assertThat(run.stderr())
        .contains("WARN Library: library warning", "INFO Job: job news")
        .doesNotContain("chatter", "SLF4J");
  }

  @Test
  void theOperatorsLogConfigurationReplacesTheDefault() throws Exception {
    Files.writeString(
        folder.resolve("log4j2.properties"),
        Files.readString(Submit.HOME.resolve("conf/log4j2.properties.template"))
            .replace("hadoop.level = WARN", "hadoop.level = INFO"));
    Run run = Submit.plain().env("SPARK_CONF_DIR", folder.toString()).run(Logs.class).succeeded();
    assertThat(run.stderr()).contains("library chatter");
  }

  @Test
  void anExceptionEndsTheProcessWithStatusOne() throws Exception {
    Run run = Submit.plain().run(Throws.class);
    assertThat(run.exitCode()).isEqualTo(1);
    assertThat(run.stderr()).contains("IllegalStateException: no input for today");
  }

  @Test
  void refusalsHaveSparksExitCodesAndNoStackTrace() throws Exception {
    assertThat(Submit.plain().start().exitCode()).isEqualTo(255);
    Run missing = Submit.plain().flags("--class", "Gone", Submit.testJar()).start();
    assertThat(missing.exitCode()).isEqualTo(101);
    assertThat(missing.stderr()).contains("Error: The class Gone").doesNotContain("\tat ");
    Run heap = Submit.plain().flags("--driver-memory", "lots", "app.jar").start();
    assertThat(heap.exitCode()).isEqualTo(1);
    assertThat(heap.stderr()).startsWith("Error: spark.driver.memory cannot be").hasLineCount(1);
  }

  @Test
  void anUnusedSettingIsListedOnce() throws Exception {
    Run run = Submit.plain().conf("spark.streaming.backpressure.enabled", true).run(SmallJob.class);
    assertThat(run.succeeded().stderr()).containsOnlyOnce("spark.streaming.backpressure.enabled");
  }

  @Test
  void aSmallJobLoadsNoHeavyLibrary() throws Exception {
    Path loaded = folder.resolve("loaded");
    Submit submit = Submit.plain().flags("--driver-java-options", "-Xlog:class+load:" + loaded);
    assertThat(output(submit, SmallJob.class)).isEqualTo("[(sum,6)]\n");
    assertThat(Files.readAllLines(loaded))
        .anyMatch(line -> line.contains(" org.apache.spark.SparkConf "))
        .filteredOn(
            line ->
                line.matches(
                    ".*] (org.apache.(hadoop|logging)|io.netty|com.(esoteric|fasterxml|google)).*"))
        .isEmpty();
  }

  private static String output(Submit submit, Class<?> main, Object... arguments) throws Exception {
    return submit.run(main, arguments).succeeded().stdout();
  }
}
