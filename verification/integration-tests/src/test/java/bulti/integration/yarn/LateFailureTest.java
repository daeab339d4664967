package bulti.integration.yarn;

import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.ENDED;
import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.FAILED;
import static org.apache.hadoop.yarn.api.records.FinalApplicationStatus.SUCCEEDED;
import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** YARN shows a client-mode program's outcome, however long after its contexts that comes. */
class LateFailureTest {
  @TempDir Path folder;

  /** Takes a folder, and then the steps to do. It prints the id of each context's application. */
  static final class Steps {
    public static void main(String[] arguments) throws Exception {
      for (String step : List.of(arguments).subList(1, arguments.length)) {
        switch (step) {
          case "open" -> open();
          case "job" -> {
            try (JavaSparkContext context = open()) {
              context.parallelize(Programs.range(2)).count();
            }
          }
          case "pause" -> Programs.pause(arguments[0], "closed");
          case "throw" -> throw new IllegalStateException("the books do not balance");
          case "exit" -> System.exit(3);
          case "exit-after-main" -> exitAfter(Thread.currentThread());
          case "return" -> {}
          default -> throw new IllegalArgumentException(step);
        }
      }
    }

    private static JavaSparkContext open() {
      JavaSparkContext context =
          new JavaSparkContext(
              new SparkConf()
                  .setMaster("yarn")
                  .setAppName("steps")
                  .set("spark.executor.instances", "1")
                  .set("spark.executor.memory", "512m"));
      System.out.println(context.sc().applicationId());
      return context;
    }

    private static void exitAfter(Thread main) {
      new Thread(
              new FutureTask<>(
                  () -> {
                    main.join();
                    System.exit(3);
                    return main;
                  }))
          .start();
    }
  }

  private static List<FinalApplicationStatus> statuses(Run run, EmbeddedCluster cluster)
      throws Exception {
    List<FinalApplicationStatus> statuses = new ArrayList<>();
    for (String id : run.awaitEnd().stdout().lines().toList()) {
      statuses.add(
          cluster
              .yarnClient()
              .getApplicationReport(ApplicationId.fromString(id))
              .getFinalApplicationStatus());
    }
    return statuses;
  }

  @Test
  void failureReachesEveryContextsApplicationWhoseExecutorsAreLongGone() throws Exception {
    try (Run run =
        Submit.onYarn("client").start(Steps.class, folder, "job", "job", "pause", "throw")) {
      Scene.awaitPause(run, folder, "closed");
      Await.until("at most the ApplicationMaster is left", () -> Scene.runningContainers(run) <= 1);
      Scene.resume(folder, "closed");

      assertThat(statuses(run, SharedCluster.get()))
          .as(run::toString)
          .containsExactly(FAILED, FAILED);
      assertThat(run.report().getDiagnostics()).contains("the books do not balance");
      Scene.assertNothingLeft(SharedCluster.get(), run.applicationId());
    }
  }

  @Tag("slow")
  @Test
  void threadThatOutlivesMainCanFailTheApplication() throws Exception {
    Run run = Submit.onYarn("client").run(Steps.class, folder, "job", "exit-after-main");

    assertThat(statuses(run, SharedCluster.get())).as(run::toString).containsExactly(FAILED);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({"throw, FAILED", "return, SUCCEEDED"})
  void programThatChoosesYarnItselfIsAwaitedToo(String end, FinalApplicationStatus expected)
      throws Exception {
    Run run =
        Submit.plain()
            .env("HADOOP_CONF_DIR", SharedCluster.get().configurationFolder().toString())
            .run(Steps.class, folder, "job", end);

    assertThat(statuses(run, SharedCluster.get())).as(run::toString).containsExactly(expected);
  }

  @Tag("slow")
  @ParameterizedTest
  @CsvSource({
    "open, exit, FAILED",
    "open, throw, FAILED",
    "job, throw, FAILED",
    "job, return, SUCCEEDED"
  })
  void plainJavaNeedsNoOption(String work, String end, FinalApplicationStatus expected)
      throws Exception {
    String site = SharedCluster.get().configurationFolder().toString();
    ProcessBuilder java =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin/java").toString(),
            "-Dspark.driver.host=127.0.0.1",
            "-cp",
            Submit.HOME.resolve("jars") + "/*:" + site + ":" + Submit.testJar(),
            "-Dspark.jars=" + Submit.testJar(),
            Steps.class.getName(),
            folder.toString(),
            work,
            end);
    try (Run run = new Run(java, SharedCluster.get())) {
      assertThat(statuses(run, SharedCluster.get())).as(run::toString).containsExactly(expected);
    }
  }

  @Tag("slow")
  @Test
  void idleApplicationGivesWayWhereTheQueueRunsOneAtATime() throws Exception {
    ClusterLayout layout =
        ClusterLayout.TWO_NODES.with("yarn.scheduler.capacity.maximum-am-resource-percent", "0.01");
    try (EmbeddedCluster cluster = EmbeddedCluster.start(layout);
        Run run = Submit.on(cluster, "client").start(Steps.class, folder, "job", "job")) {
      assertThat(statuses(run.succeeded(), cluster)).containsExactly(ENDED, SUCCEEDED);
    }
  }
}
