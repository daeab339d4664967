package bulti.benchmarks;

import bulti.benchmarks.jobs.Workload;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.cli.CommandLine;
import org.apache.commons.cli.DefaultParser;
import org.apache.commons.cli.ParseException;

/** What to measure. {@code settings} go to both engines. */
record Options(
    List<Workload> jobs,
    List<BenchmarkedEngine> engines,
    int runs,
    double scale,
    int cores,
    int heapMebibytes,
    boolean yarn,
    List<String> settings) {
  static final String USAGE =
      """
      Usage: benchmark [OPTION...] [JOB...]    time jobs on Bulti and on tuned Apache Spark
             benchmark micro [JMH's arguments] time codecs, tables and sorts

        --engines LIST  of bulti and spark (default: both)
        --runs N        runs of each job, whose median counts (default: 3)
        --scale X       multiplies the size of the data (default: 1)
        --cores N       (default: 2)
        --heap MIB      (default: 4096)
        --yarn          an executor for each core, on the cluster of HADOOP_CONF_DIR
        --conf KEY=VAL  a setting for both engines

      A JOB is classic, scala, general, warm, rows, overhead, or one of:
      """
          + Arrays.stream(Workload.values()).map(Workload::label).collect(Collectors.joining(" "));

  /** Throws an {@link IllegalArgumentException} that says what is wrong with the arguments. */
  static Options parse(String... arguments) {
    var known = new org.apache.commons.cli.Options();
    for (String name : List.of("engines", "runs", "scale", "cores", "heap", "conf")) {
      known.addOption(null, name, true, "");
    }
    known.addOption(null, "yarn", false, "");
    CommandLine line;
    try {
      line = new DefaultParser().parse(known, arguments);
    } catch (ParseException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    return new Options(
        line.getArgList().isEmpty()
            ? List.of(Workload.values())
            : line.getArgList().stream().flatMap(Options::jobsCalled).distinct().toList(),
        Arrays.stream(line.getOptionValue("engines", "bulti,spark").split(","))
            .map(BenchmarkedEngine::labelled)
            .distinct()
            .toList(),
        (int) atLeast(1, line, "runs", "3"),
        atLeast(0.0001, line, "scale", "1"),
        (int) atLeast(1, line, "cores", "2"),
        (int) atLeast(Workload.SMALL_HEAP_MEBIBYTES, line, "heap", "4096"),
        line.hasOption("yarn"),
        line.hasOption("conf") ? List.of(line.getOptionValues("conf")) : List.of());
  }

  int heapFor(Workload job) {
    return job == Workload.FIVE_HEAPS ? Workload.SMALL_HEAP_MEBIBYTES : heapMebibytes;
  }

  private static Stream<Workload> jobsCalled(String name) {
    List<Workload> ofKind =
        Arrays.stream(Workload.values())
            .filter(job -> job.kind().name().equalsIgnoreCase(name))
            .toList();
    return ofKind.isEmpty() ? Stream.of(Workload.labelled(name)) : ofKind.stream();
  }

  private static double atLeast(double least, CommandLine line, String name, String fallback) {
    String text = line.getOptionValue(name, fallback);
    if (!text.matches("[0-9]*\\.?[0-9]+") || Double.parseDouble(text) < least) {
      throw new IllegalArgumentException("--" + name + " cannot be " + text + ".");
    }
    return Double.parseDouble(text);
  }
}
