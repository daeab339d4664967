package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.apache.spark.SparkException;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import scala.Tuple2;

@Timeout(240)
class RestTest {
  private static Watched run;

  /** An RDD that cannot be reached is unpersisted. */
  private static JavaPairRDD<Integer, Integer> kept;

  @BeforeAll
  static void runJobs() throws Exception {
    run =
        new Watched(
            "local[2]",
            "spark.hadoop.db.password",
            "hunter2",
            "spark.hadoop.db.url",
            "jdbc:x://ann:hunter2@db/",
            "spark.hadoop.motto",
            "plain");
    LongAccumulator seen = run.context.sc().longAccumulator("seen");
    JavaPairRDD<Integer, Integer> sums =
        run.numbers(100, 4)
            .mapToPair(
                n -> {
                  seen.add(1);
                  return new Tuple2<>(n % 10, n);
                })
            .reduceByKey(Integer::sum, 3);
    run.context.setJobGroup("nightly", "sums");
    sums.count();
    kept = sums.mapValues(sum -> sum).setName("kept").cache();
    kept.count();
    assertThatThrownBy(() -> run.numbers(1, 1).map(n -> 1 / n).collect())
        .isInstanceOf(SparkException.class);
    run.catchUp();
  }

  @AfterAll
  static void stop() {
    run.close();
  }

  private static JsonNode onlyStage(int job, Predicate<JsonNode> wanted) throws IOException {
    List<JsonNode> stages = new ArrayList<>();
    for (JsonNode id : run.rest("jobs/" + job).get("stageIds")) {
      stages.add(run.rest("stages/" + id + "/0"));
    }
    return stages.stream().filter(wanted).findFirst().orElseThrow();
  }

  @Test
  void applicationIsListedWhileItRuns() throws IOException {
    assertThat(run.get("api/v1/applications?status=running&minDate=2020-01-01"))
        .contains("\"name\":\"watched\"", "\"completed\":false");
    assertThat(run.get("api/v1/applications?status=completed")).isEqualTo("[]");
    assertThat(run.get("api/v1/version")).isEqualTo("{\"spark\":\"4.2.1\"}");
  }

  @Test
  void jobsCountTheirTasksAndSkippedStages() throws IOException {
    assertThat(run.rest("jobs/0").toString())
        .contains(
            "\"jobGroup\":\"nightly\"",
            "\"numCompletedTasks\":7",
            "\"numCompletedStages\":2",
            "count at RestTest.java")
        .containsPattern("\"completionTime\":\"[-0-9]{10}T[:0-9]{8}\\.[0-9]{3}GMT\"");
    assertThat(run.rest("jobs/1").toString())
        .contains("\"numCompletedTasks\":3", "\"numSkippedTasks\":4", "\"numSkippedStages\":1");
    assertThat(run.rest("jobs?status=failed").findValuesAsText("jobId")).containsExactly("2");
  }

  @Test
  void stagesGiveMetricsAccumulatorsAndTasks() throws IOException {
    JsonNode map = onlyStage(0, stage -> stage.get("numTasks").asInt() == 4);
    assertThat(map.get("shuffleWriteRecords").asInt()).isEqualTo(40);
    assertThat(map.at("/accumulatorUpdates/0/value").asText()).isEqualTo("100");
    String path = "stages/" + map.get("stageId") + "/0/";
    assertThat(run.rest(path + "taskList?offset=1&length=2").findValuesAsText("update"))
        .containsExactly("25", "25");
    assertThat(
            run.rest(path + "taskSummary?quantiles=0,0.5,1")
                .at("/shuffleWriteMetrics/writeRecords"))
        .hasToString("[10.0,10.0,10.0]");
  }

  @Test
  void failureShowsTheUsersException() throws IOException {
    JsonNode stage = onlyStage(2, any -> true);
    assertThat(stage.findValue("errorMessage").asText()).contains("ArithmeticException");
    assertThat(run.get("stages/" + stage.get("stageId") + "/0"))
        .contains("/ by zero", "RestTest.java");
  }

  @Test
  void storageAndExecutorsAgreeOnWhatIsCached() throws IOException {
    JsonNode rdd = run.rest("storage/rdd").get(0);
    assertThat(rdd.toString())
        .contains(
            "\"id\":" + kept.id(),
            "\"name\":\"kept\"",
            "\"numCachedPartitions\":3",
            "Memory Deserialized 1x Replicated");
    JsonNode executor = run.rest("executors").get(0);
    assertThat(executor.get("memoryUsed").asLong())
        .isPositive()
        .isEqualTo(rdd.get("memoryUsed").asLong());
    assertThat(executor.get("activeTasks").asInt()).isZero();
  }

  @Test
  void secretsAreHidden() throws IOException {
    for (String path : List.of("environment", run.restPath("environment"))) {
      assertThat(run.get(path))
          .contains("spark.hadoop.db.password", "plain")
          .doesNotContain("hunter2");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "jobs/99,404",
    "jobs/99999999999999,404",
    "stages/0/7,404",
    "nothing,404",
    "jobs/%3F,404",
    "storage/rdd/99,404",
    "stages/0/0/taskList?length=-1,400",
    "stages/0/0/taskList?sortBy=x,400",
    "stages/0/0/taskSummary?quantiles=2,400"
  })
  void badRequestGetsItsStatus(String resource, int status) throws IOException {
    assertThat(run.request(run.restPath(resource)).status()).isEqualTo(status);
  }
}
