package bulti.ui.terminal;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.core.settings.Settings;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.event.StageInfo;
import bulti.driver.status.ApplicationStatus;
import bulti.ui.Script;
import bulti.ui.finding.Findings;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TerminalTest {
  private final ByteArrayOutputStream screen = new ByteArrayOutputStream();
  private final PrintStream terminal = new PrintStream(screen, true, StandardCharsets.UTF_8);
  private final ApplicationStatus status = new ApplicationStatus(Settings.DEFAULTS, null);
  private final Findings findings = Findings.of(status);

  private String shown() {
    String text = screen.toString(StandardCharsets.UTF_8);
    screen.reset();
    return text;
  }

  @Test
  void eachRunningStageHasABarWithTasksDoneAndTimeLeft() {
    Script script = new Script(status, Settings.DEFAULTS);
    ProgressBar bar = new ProgressBar(status, terminal, 80);
    StageInfo first = Script.stage(0, "count", 4);
    script.begin(first);
    bar.redraw();
    assertThat(shown()).isEmpty();

    script.task(first, 0, 2000, 1);
    bar.redraw();
    assertThat(shown())
        .matches(
            "\r\u001b\\[K\u001b\\[\\?7lStage 0 count at Job.java:1 \\[=+ +] 1/4 6 s left \u001b\\[\\?7h\r");

    script.begin(Script.stage(1, "count", 9));
    script.task(first, 1, 2000, 1);
    bar.redraw();
    assertThat(shown()).contains("2/4 4 s left Stage 1 [", "] 0/9").hasSizeLessThan(95);

    bar.jobReturning();
    assertThat(shown()).isEqualTo("\r\u001b[K\r");
  }

  @Test
  void summaryHasTheSlowestJobsTheTotalsAndThreeFindingsWithoutKeys() {
    Summary summary =
        new Summary(
            status,
            findings,
            () -> List.of(new AccumulatorValue(0, "bad\nrows", "7")),
            terminal::print);
    Listener both =
        event -> {
          status.on(event);
          summary.on(event);
        };
    Script script = new Script(both, Settings.DEFAULTS);
    StageInfo rude = Script.stage(0, "\u001b[2Jcount", 1);
    script.begin(rude);
    script.task(rude, 0, 9000, 1);
    script.end(rude);
    IntStream.range(1, 5).forEach(script::skewedJob);
    IntStream.range(5, 2000).forEach(job -> script.job(job, 1, 1));
    both.on(new Event.ApplicationEnded(script.time, 0));

    String text = shown();
    assertThat(text).doesNotContain("secret-key", "\u001b").hasLineCount(1 + 6 + 1 + 1 + 3 * 2);
    assertThat(text.lines().map(line -> line.replaceAll(" +", " ")))
        .contains(
            "Job Action Time Read Shuffled Spilled Written Rows Local Retries",
            "Accumulator bad rows: 7",
            "0 [2Jcount at Job.java:1 9.0 s 0 B 0 B 0 B 0 B 0 - 0",
            "All 2,000 jobs (the slowest are above) 19.0 s 0 B 0 B 0 B 0 B 0 - 0",
            "Skew in groupByKey at Job.java:2: One task read 1,000,000 records in 2.0 s; the others read 10 on average.");
  }
}
