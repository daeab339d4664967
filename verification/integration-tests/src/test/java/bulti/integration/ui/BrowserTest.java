package bulti.integration.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.SharedCluster;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;

@Tag("browser")
class BrowserTest {
  private static final int ROWS = 1_200_000;

  private static Browser browser;

  @TempDir Path folder;

  @BeforeAll
  static void startBrowser() {
    browser = new Browser();
  }

  @AfterAll
  static void stopBrowser() {
    browser.close();
  }

  private Run startOrders(Submit submit) throws IOException {
    return submit
        .conf("spark.hadoop.db.password", "hunter2")
        .start(Orders.class, Files.createFile(folder.resolve("gate")), ROWS);
  }

  private void awaitJobs(Run run) throws Exception {
    Await.until(
        "the jobs have run",
        () -> !run.process().isAlive() || folder.resolve("address").toFile().length() > 0);
    assertThat(run.process().isAlive()).withFailMessage(run::toString).isTrue();
  }

  static void report(Object log, Path output) throws Exception {
    ProcessBuilder command =
        new ProcessBuilder(
            Submit.HOME.resolve("bin/spark-report").toString(), log.toString(), output.toString());
    try (Run run = new Run(command, null)) {
      run.succeeded();
    }
  }

  /** Opens every kind of page by its links. */
  private static void tour(String start, String name, boolean seesKeys) throws Exception {
    Await.until(
        "the last job shows",
        () -> {
          browser.open(start);
          return browser.text().contains("/ by zero");
        });
    look(name + "-jobs", "3 jobs", Orders.RUDE_NAME, "Skew", "Orders.java");
    assertThat(browser.text().contains(Orders.HEAVY_KEY)).isEqualTo(seesKeys);

    browser.click("foreach");
    look(name + "-rude-job", "Job 1", Orders.RUDE_NAME, "cached");
    browser.visible(".plan a").get(0).click();
    look(name + "-accumulators", "Accumulators", "refunds: ");

    browser.click("Jobs");
    browser.visible("tbody tr:last-child a").get(0).click();
    look(name + "-job", "Job 0", "Revenue by region", "reduceByKey", "Tasks by executor");
    assertThat(browser.visible(".plan .frame")).hasSize(4);
    assertThat(browser.visible(".timeline rect[class^=colour]")).isNotEmpty();
    browser.visible(".finding").stream()
        .filter(finding -> finding.getText().contains("Skew"))
        .findFirst()
        .orElseThrow()
        .findElement(By.tagName("a"))
        .click();
    look(name + "-stage", "Spread over tasks", "Shuffle records in", "Median");

    browser.click("Stages");
    look(name + "-stages", "6 stages", "failed");
    browser.click("Storage");
    look(name + "-storage", "orders", "Memory Deserialized");
    browser.click("Executors");
    look(name + "-executors", "Cache in memory");
    browser.click("Settings");
    look(name + "-settings", "spark.hadoop.db.password", "(redacted)");
  }

  private static void look(String picture, String... words) throws IOException {
    browser.photograph(picture);
    assertThat(browser.text()).contains(words).doesNotContain("hunter2");
    assertThat(browser.visible("header")).hasSize(1);
    assertThat(browser.title()).startsWith("Orders by region");
    assertThat(browser.foreignParts()).isZero();
  }

  @Test
  void everyPageOpensForARunningApplicationAndInTheReportOfItsKilledDriver() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Submit submit =
        Submit.plain()
            .flags("--master", "local[4]")
            .conf("spark.ui.port", 0)
            .conf("spark.local.dir", folder)
            .conf("spark.eventLog.enabled", true)
            .conf("spark.eventLog.dir", logs);
    Path log;
    try (Run run = startOrders(submit)) {
      awaitJobs(run);
      tour(Files.readString(folder.resolve("address")), "local", true);
      log = logs.toFile().listFiles()[0].toPath();
      Await.until(
          "the log has the last job's end", () -> Files.readString(log).contains("JobFailed"));
      run.process().destroyForcibly().waitFor();
    }
    report(log, folder.resolve("report.html"));
    tour(folder.resolve("report.html").toUri().toString(), "report", false);
    assertThat(browser.text()).contains("log ends early");
  }

  private void loseAnExecutor(String tracking) throws Exception {
    Await.until(
        "two executors show",
        () -> {
          browser.open(tracking + "executors");
          return browser.visible("td .badge.succeeded").size() == 2;
        });
    browser.click("threads");
    assertThat(browser.text()).contains("Threads of executor", "main");
    long executor = Long.parseLong(Files.readString(folder.resolve("executor")));
    ProcessHandle.current()
        .descendants()
        .filter(process -> process.pid() == executor)
        .findFirst()
        .orElseThrow()
        .destroyForcibly();
    Await.until(
        "the lost executor shows beside two others",
        () -> {
          browser.open(tracking + "executors");
          return browser.text().contains("gone")
              && browser.visible("td .badge.succeeded").size() == 2;
        });
    browser.photograph("yarn-lost-executor");
    assertThat(browser.visible("td a"))
        .filteredOn(link -> link.getText().equals("threads"))
        .hasSize(2);
  }

  @Test
  void everyPageOpensThroughTheProxyOfYarn() throws Exception {
    var files = SharedCluster.get().fileSystem();
    var logs = files.makeQualified(new org.apache.hadoop.fs.Path("/browser-logs"));
    assertThat(files.mkdirs(logs)).isTrue();
    Submit submit =
        Submit.onYarn("cluster")
            .flags("--num-executors", 2)
            .conf("spark.eventLog.enabled", true)
            .conf("spark.eventLog.dir", logs);
    try (Run run = startOrders(submit)) {
      awaitJobs(run);
      String tracking = run.report().getTrackingUrl();
      tour(tracking, "yarn", false);
      assertThat(browser.address()).isEqualTo(tracking + "environment");
      browser.click("Executors");
      assertThat(browser.target("stderr")).contains("/containerlogs/");
      loseAnExecutor(tracking);

      // A cluster without Kerberos takes a visitor's word for their name.
      browser.open(tracking + "?user.name=" + run.report().getUser());
      assertThat(browser.text()).contains("Skew").doesNotContain(Orders.HEAVY_KEY);
      String status =
          Submit.onYarn("cluster")
              .flags("--status", run.applicationId())
              .start()
              .succeeded()
              .stdout();
      browser.open(status.split("Private link: ")[1].lines().findFirst().orElseThrow());
      assertThat(browser.text()).contains(Orders.HEAVY_KEY);

      Files.delete(folder.resolve("gate"));
      assertThat(run.succeeded().stderr())
          .containsPattern("All +3 jobs, 1 failed")
          .contains("Accumulator refunds: 12372")
          .doesNotContain(Orders.HEAVY_KEY);
      assertThat(run.containerLogs()).contains("Skew in join").doesNotContain(Orders.HEAVY_KEY);
      report(logs + "/" + run.applicationId() + "_1", folder.resolve("report.html"));
      assertThat(folder.resolve("report.html")).content().contains("3 jobs", ">ended<");
    }
  }
}
