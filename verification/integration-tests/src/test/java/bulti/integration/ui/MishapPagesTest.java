package bulti.integration.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.openqa.selenium.By;
import org.openqa.selenium.WebElement;

/** What the live pages, and then the report of the killed driver, say of {@link Mishaps}. */
@Tag("browser")
class MishapPagesTest {
  @TempDir Path folder;
  private Browser browser;

  @Test
  void thePagesPointAtEachCause() throws Exception {
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Path address = folder.resolve("address");
    Submit submit =
        Submit.plain()
            .flags("--master", "local[33]")
            .conf("spark.ui.port", 0)
            .conf("spark.local.dir", folder)
            .conf("spark.eventLog.enabled", true)
            .conf("spark.eventLog.dir", logs);
    try (Browser opened = new Browser();
        Run run = submit.start(Mishaps.class, address)) {
      browser = opened;
      Await.until("the jobs have run", () -> address.toFile().length() > 0);
      String live = Files.readString(address);
      Await.until(
          "the hang shows",
          () -> {
            browser.open(live);
            return browser.text().contains("Hung task");
          });
      readAsEitherShows(live);
      assertThat(run.stderr()).contains("failed on", "Mishaps.throwAtLength");
      eachSkewedStageHasItsKey(live);
      followingAndSortingKeepEachOther(live);
      narrowScreensShowEveryFigure(live);

      browser.click("Executors");
      browser.click("threads");
      assertThat(browser.visible("details[open]"))
          .singleElement()
          .extracting(WebElement::getText)
          .asString()
          .contains("WAITING", "Mishaps.waitForEver");

      Path log = logs.toFile().listFiles()[0].toPath();
      run.process().destroyForcibly().waitFor();
      Path report = folder.resolve("report.html");
      BrowserTest.report(log, report);
      readAsEitherShows(report.toUri().toString());
    }
  }

  private WebElement rowOf(String words) {
    return browser.visible("tbody tr").stream()
        .filter(row -> row.getText().contains(words))
        .findFirst()
        .orElseThrow();
  }

  private void openJob(String start, String description) {
    browser.open(start);
    rowOf(description).findElement(By.tagName("a")).click();
  }

  private void openStage(String state) {
    rowOf(state).findElement(By.tagName("a")).click();
  }

  private void readAsEitherShows(String start) throws IOException {
    browser.open(start);
    assertThat(browser.text())
        .contains(Mishaps.DESCRIPTION)
        .containsPattern(
            "unfinished after ([2-9]\\d\\.\\d s|19\\.\\d s|\\d+ min).* waited at .*Mishaps.waitForEver");
    assertThat(rowOf("Hanging").getText()).contains("2 / 6");
    assertThat(rowOf("Called off").findElement(By.className("badge")).getText())
        .isEqualTo("cancelled");

    openJob(start, "Failing");
    browser.photograph("failed-job");
    assertThat(browser.text())
        .contains("First failed task", "partition 17", "Mishaps.throwAtLength");
    openStage("failed");
    List<WebElement> tasks = browser.visible(".card:last-child tbody tr");
    assertThat(tasks.get(0).getText())
        .startsWith("17")
        .contains("failed", "A bad row", "Mishaps.throwAtLength");
    assertThat(tasks.get(1).getText()).contains("killed").doesNotContain("A bad row");
    browser.click("Job 2");
    assertThat(browser.text()).contains("Failing");

    openJob(start, "Hanging");
    openStage("running");
    assertThat(rowOf("seen").getText()).contains("20");
    assertThat(browser.text()).contains("CountDownLatch.await");

    browser.click("Storage");
    assertThat(browser.text()).contains("kept").doesNotContain("dropped");
  }

  private void eachSkewedStageHasItsKey(String live) {
    for (String key : List.of("first-key", "second-key")) {
      openJob(live, "Skew on " + key.length());
      browser.visible(".finding a").get(0).click();
      assertThat(browser.text()).contains("Spread over tasks", key + " (270,000 records)");
    }
  }

  private void followingAndSortingKeepEachOther(String live) {
    browser.open(live + "/stages?follow=1");
    browser.open(browser.target("groupBy"));
    browser.open(browser.target("Shuffle out"));
    assertThat(browser.address()).contains("follow=1", "sort=out");
    browser.open(browser.target("Pause"));
    assertThat(browser.address()).contains("sort=out").doesNotContain("follow");
    assertThat(browser.target("Follow")).contains("follow=1", "sort=out");
  }

  private void narrowScreensShowEveryFigure(String live) throws IOException {
    openJob(live, "Skew on 9");
    browser.visible(".finding a").get(0).click();
    for (int width : List.of(600, 390, 1320)) {
      browser.resize(width);
      browser.photograph("stage-at-" + width);
      assertThat(browser.visible("td, svg text, .tile"))
          .isNotEmpty()
          .extracting(WebElement::getRect)
          .allMatch(
              box -> box.x + box.width <= width && box.height >= 11,
              "inside the screen, and legible");
    }
  }
}
