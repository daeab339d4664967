package bulti.ui;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import bulti.driver.event.StageInfo;
import bulti.driver.status.ApplicationStatus;
import bulti.driver.status.JobStatus;
import bulti.driver.status.Metric;
import bulti.ui.finding.Finding;
import bulti.ui.finding.Findings;
import bulti.ui.page.Site;
import bulti.ui.page.View;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ManyTasksTest {
  private final ApplicationStatus status = new ApplicationStatus(Settings.DEFAULTS, null);
  private final Findings findings = Findings.of(status);
  private final Script script = new Script(status, Settings.DEFAULTS);

  private String page(String path, Map<String, String> query) {
    return new Site(new View(status, findings, "", true, query)).page(path).orElseThrow();
  }

  @Test
  void pagesOfAHundredThousandTasksStaySmall() {
    script.job(0, 100_000, 5);
    assertThat(page("jobs/0", Map.of()).length()).isLessThan(200_000);
    assertThat(page("stages/0/0", Map.of("page", "1000")))
        .hasSizeLessThan(200_000)
        .contains("Page 1000 of 1000", "\">99999</td>");
  }

  @Test
  void oldTasksAreDroppedButTheirTotalsAndSpreadStay() {
    script.job(0, 60_000, 7);
    script.job(1, 150_000, 1);
    assertThat(status.stages().all())
        .extracting(stage -> stage.tasks().size())
        .containsExactly(100_000, 0);
    assertThat(status.totals().succeeded()).isEqualTo(210_000);
    assertThat(status.stages().latest(0).spread(Metric.RUN_MILLIS)).containsOnly(7);
    assertThat(page("stages/1/0", Map.of()))
        .contains("of 150,000 tasks, of which 100,000 are kept");
  }

  @Test
  void onlyTheLatestJobsStagesAndCostliestFindingsAreKept() {
    for (int job = 0; job < 3000; job++) {
      script.skewedJob(job);
    }
    assertThat(status.jobs()).hasSize(1000).first().extracting(JobStatus::id).isEqualTo(2999);
    assertThat(status.stages().all()).hasSize(1000);
    assertThat(findings.all()).hasSize(100);
    assertThat(page("", Map.of())).contains("3,000 jobs");
  }

  @Test
  void oneSlowTaskIsFoundEvenIfItReadNoMoreThanTheOthers() {
    script.job(0, 8, 20_000);
    assertThat(findings.all()).isEmpty();
    StageInfo stage = Script.stage(1, "map", 8);
    script.begin(stage);
    IntStream.range(0, 8)
        .forEach(partition -> script.task(stage, partition, partition == 5 ? 60_000 : 1000, 1));
    script.end(stage);
    assertThat(findings.all())
        .singleElement()
        .extracting(Finding::observation)
        .asString()
        .startsWith("Partition 5 took 1 min");
  }
}
