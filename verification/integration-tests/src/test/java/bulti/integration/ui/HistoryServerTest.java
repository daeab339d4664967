package bulti.integration.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.RealSpark;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("reference")
class HistoryServerTest {
  private static final Pattern STARTED = Pattern.compile("HistoryServer.* on port ([0-9]+)");

  @TempDir Path folder;

  private String address;

  private JsonNode get(String resource) throws IOException {
    try (InputStream in =
        URI.create(address + "/api/v1/applications" + resource).toURL().openStream()) {
      return new ObjectMapper().readTree(in);
    }
  }

  @Test
  void sparksOwnServerListsAnApplicationWithItsJobsAndStages() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Submit submit =
        Submit.plain()
            .flags("--master", "local[2]")
            .conf("spark.eventLog.enabled", true)
            .conf("spark.eventLog.dir", logs);
    try (Run run = submit.run(Orders.class, folder.resolve("no-gate"), 1200)) {
      assertThat(run.succeeded().stdout()).isEmpty();
      assertThat(run.stderr()).contains("3 jobs, 1 failed").doesNotContain("\r");
    }
    Map<String, String> settings =
        Map.of("spark.history.fs.logDirectory", logs.toString(), "spark.history.ui.port", "0");
    try (Run server =
        RealSpark.start(List.of(), settings, "org.apache.spark.deploy.history.HistoryServer")) {
      Await.until(
          "the server listens",
          () -> !server.process().isAlive() || STARTED.matcher(server.toString()).find());
      Matcher port = STARTED.matcher(server.toString());
      assertThat(port.find()).withFailMessage(server::toString).isTrue();
      address = "http://127.0.0.1:" + port.group(1);
      Await.until("the application is listed", () -> !get("").isEmpty());

      JsonNode application = get("").get(0);
      assertThat(application.get("name").asText()).isEqualTo("Orders by region");
      assertThat(application.at("/attempts/0/completed").asBoolean()).isTrue();
      String path = "/" + application.get("id").asText();
      assertThat(get(path + "/jobs").findValuesAsText("status"))
          .containsExactly("FAILED", "SUCCEEDED", "SUCCEEDED");
      assertThat(get(path + "/jobs/0").get("numCompletedTasks").asInt()).isEqualTo(12 + 4 + 8 + 4);
      assertThat(get(path + "/jobs/0").get("name").asText()).startsWith("collect at Orders.java");
      JsonNode stages = get(path + "/stages?status=complete");
      assertThat(stages.findValuesAsText("numCompleteTasks"))
          .containsExactlyInAnyOrder("12", "4", "8", "4", "12");
      assertThat(stages.findValuesAsText("shuffleWriteRecords")).contains("1200", "50000");
      assertThat(stages.toString()).contains("refunds");
      assertThat(
              get(path + "/stages?status=failed&details=true").findValue("errorMessage").asText())
          .contains("/ by zero");
      assertThat(get(path + "/storage/rdd").findValuesAsText("name")).contains("orders");
      try (InputStream page =
          URI.create(address + "/history" + path + "/jobs/job/?id=0").toURL().openStream()) {
        assertThat(page).asString(StandardCharsets.UTF_8).contains("reduceByKey");
      }
      assertThat(server.toString()).doesNotContain("ERROR", "Malformed");
    }
  }
}
