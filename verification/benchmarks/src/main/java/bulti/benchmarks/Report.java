package bulti.benchmarks;

import bulti.benchmarks.jobs.Workload;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** The table of times and ratios, in Markdown. */
final class Report {
  private static final String ROW = "| %-24s | %9s | %9s | %7s |";

  private final Map<Workload, Double> ratios = new EnumMap<>(Workload.class);
  private final List<String> disagreements = new ArrayList<>();

  static String heading() {
    return ROW.formatted("Job", "Spark (s)", "Bulti (s)", "Ratio")
        + "\n"
        + ROW.formatted("-".repeat(24), "--------:", "--------:", "------:");
  }

  /** Takes a job's runs in, and returns its row. */
  String add(Workload job, Map<BenchmarkedEngine, List<Launcher.Measurement>> runs) {
    Map<BenchmarkedEngine, List<String>> answers = new EnumMap<>(BenchmarkedEngine.class);
    runs.forEach(
        (engine, each) ->
            answers.put(
                engine, each.stream().map(Launcher.Measurement::answer).distinct().toList()));
    if (answers.values().stream().flatMap(List::stream).distinct().count() > 1) {
      disagreements.add("The answers to " + job.label() + " differ: " + answers);
    }
    double spark = median(runs.getOrDefault(BenchmarkedEngine.SPARK, List.of()));
    double bulti = median(runs.getOrDefault(BenchmarkedEngine.BULTI, List.of()));
    if (!Double.isNaN(spark / bulti)) {
      ratios.put(job, spark / bulti);
    }
    return ROW.formatted(
        job.label(), format("%.2f", spark), format("%.2f", bulti), format("%.1fx", spark / bulti));
  }

  /** The rows of geometric means. */
  List<String> means() {
    List<String> rows = new ArrayList<>();
    for (Workload.Kind kind :
        List.of(Workload.Kind.CLASSIC, Workload.Kind.SCALA, Workload.Kind.GENERAL)) {
      double[] logs =
          ratios.keySet().stream()
              .filter(job -> job.kind() == kind)
              .map(ratios::get)
              .mapToDouble(Math::log)
              .toArray();
      if (logs.length > 0) {
        String name = "mean of " + logs.length + " " + kind.name().toLowerCase(Locale.ROOT);
        rows.add(
            ROW.formatted(
                name, "", "", format("%.1fx", Math.exp(Arrays.stream(logs).sum() / logs.length))));
      }
    }
    return rows;
  }

  List<String> disagreements() {
    return List.copyOf(disagreements);
  }

  private static double median(List<Launcher.Measurement> runs) {
    double[] seconds = runs.stream().mapToDouble(Launcher.Measurement::seconds).sorted().toArray();
    return seconds.length == 0
        ? Double.NaN
        : (seconds[seconds.length / 2] + seconds[(seconds.length - 1) / 2]) / 2;
  }

  private static String format(String pattern, double value) {
    return Double.isNaN(value) ? "" : String.format(Locale.ROOT, pattern, value);
  }
}
