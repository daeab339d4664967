package bulti.benchmarks;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.benchmarks.Launcher.Measurement;
import bulti.benchmarks.jobs.Workload;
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
                Workload.SORT,
                Map.of(
                    BenchmarkedEngine.SPARK,
                    runs("a", 99, 8, 7),
                    BenchmarkedEngine.BULTI,
                    runs("a", 1, 2, 0.5))))
        .isEqualToIgnoringWhitespace("| sort | 8.00 | 1.00 | 8.0x |");
    report.add(
        Workload.JOIN,
        Map.of(BenchmarkedEngine.SPARK, runs("b", 3, 5), BenchmarkedEngine.BULTI, runs("b", 2, 2)));
    report.add(
        Workload.HELLO,
        Map.of(BenchmarkedEngine.SPARK, runs("c", 50), BenchmarkedEngine.BULTI, runs("c", 1)));
    assertThat(report.means())
        .singleElement()
        .asString()
        .isEqualToIgnoringWhitespace("| mean of 2 classic | | | 4.0x |");
    assertThat(report.disagreements()).isEmpty();
  }

  @Test
  void scalaJobsHaveAMeanOfTheirOwn() {
    Map.of(Workload.SORT, 5, Workload.SCALA_SORT, 2, Workload.SCALA_JOIN, 8)
        .forEach(
            (job, seconds) ->
                report.add(
                    job,
                    Map.of(
                        BenchmarkedEngine.SPARK,
                        runs("a", seconds),
                        BenchmarkedEngine.BULTI,
                        runs("a", 1))));
    assertThat(report.means())
        .map(row -> row.replaceAll(" +", " "))
        .containsExactly("| mean of 1 classic | | | 5.0x |", "| mean of 2 scala | | | 4.0x |");
  }

  @Test
  void differingAnswersAreReported() {
    report.add(
        Workload.SORT,
        Map.of(BenchmarkedEngine.SPARK, runs("a", 1), BenchmarkedEngine.BULTI, runs("b", 1)));
    assertThat(report.disagreements())
        .containsExactly("The answers to sort differ: {BULTI=[b], SPARK=[a]}");
  }

  @Test
  void oneEngineHasNoRatio() {
    assertThat(report.add(Workload.SORT, Map.of(BenchmarkedEngine.BULTI, runs("a", 1))))
        .isEqualToIgnoringWhitespace("| sort | | 1.00 | |");
    assertThat(report.means()).isEmpty();
  }
}
