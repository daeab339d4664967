package bulti.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.benchmarks.Launcher.Measurement;
import bulti.benchmarks.jobs.Job;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReportTest {
  private final Report report = new Report();

  private static List<Measurement> runs(String answer, double... seconds) {
    return Arrays.stream(seconds).mapToObj(each -> new Measurement(each, answer)).toList();
  }

  @Test
  void ratiosAreOfMediansAndTheirMeanIsGeometric() {
    assertThat(
            report.add(
                Job.SORT,
                Map.of(Engine.SPARK, runs("a", 99, 8, 7), Engine.BULTI, runs("a", 1, 2, 0.5))))
        .isEqualToIgnoringWhitespace("| sort | 8.00 | 1.00 | 8.0x |");
    report.add(Job.JOIN, Map.of(Engine.SPARK, runs("b", 3, 5), Engine.BULTI, runs("b", 2, 2)));
    report.add(Job.HELLO, Map.of(Engine.SPARK, runs("c", 50), Engine.BULTI, runs("c", 1)));
    assertThat(report.means())
        .singleElement()
        .asString()
        .isEqualToIgnoringWhitespace("| mean of 2 classic | | | 4.0x |");
    assertThat(report.disagreements()).isEmpty();
  }

  @Test
  void differingAnswersAreReported() {
    report.add(Job.SORT, Map.of(Engine.SPARK, runs("a", 1), Engine.BULTI, runs("b", 1)));
    assertThat(report.disagreements())
        .containsExactly("The answers to sort differ: {BULTI=[b], SPARK=[a]}");
  }

  @Test
  void oneEngineHasNoRatio() {
    assertThat(report.add(Job.SORT, Map.of(Engine.BULTI, runs("a", 1))))
        .isEqualToIgnoringWhitespace("| sort | | 1.00 | |");
    assertThat(report.means()).isEmpty();
  }
}
