package bulti.benchmarks;

import bulti.benchmarks.jobs.Workload;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The program behind {@code bin/benchmark}. */
public final class BenchmarkMain {
  private BenchmarkMain() {}

  /** Takes the checkout, the jar of jobs, and then the user's arguments. */
  public static void main(String[] arguments) throws InterruptedException {
    String[] users = Arrays.copyOfRange(arguments, 2, arguments.length);
    if (List.of(users).contains("--help")) {
      System.out.println(Options.USAGE);
      return;
    }
    try {
      Options options = Options.parse(users);
      Path home = Path.of(arguments[0]);
      boolean agree;
      try (BenchmarkSite site = BenchmarkSite.of(options)) {
        agree = compare(home, new Launcher(home, Path.of(arguments[1]), options, site), options);
      }
      System.exit(agree ? 0 : 1);
    } catch (IllegalArgumentException e) {
      System.err.println("Error: " + e.getMessage() + "\n\n" + Options.USAGE);
    } catch (IOException e) {
      System.err.println("Error: " + e.getMessage());
    }
    System.exit(1);
  }

  private static boolean compare(Path home, Launcher launcher, Options options)
      throws IOException, InterruptedException {
    if (options.engines().contains(BenchmarkedEngine.SPARK)) {
      fetchSpark(home);
    }
    for (BenchmarkedEngine engine : options.engines()) {
      // Not timed: the first start reads the jars from disk, and Bulti's makes its class archive.
      launcher.run(engine, Workload.HELLO);
    }
    Report report = new Report();
    System.out.println(Report.heading());
    for (Workload job : options.jobs()) {
      Map<BenchmarkedEngine, List<Launcher.Measurement>> runs =
          new EnumMap<>(BenchmarkedEngine.class);
      for (int run = 0; run < options.runs(); run++) {
        for (BenchmarkedEngine engine : options.engines()) {
          runs.computeIfAbsent(engine, first -> new ArrayList<>()).add(launcher.run(engine, job));
        }
      }
      System.out.println(report.add(job, runs));
    }
    report.means().forEach(System.out::println);
    System.out.printf(
        "%nJava %s, %d cores, %d MiB of heap, scale %s, median of %d. Means are geometric.%n",
        Runtime.version().feature(),
        options.cores(),
        options.heapMebibytes(),
        options.scale(),
        options.runs());
    report.disagreements().forEach(System.out::println);
    if (report.disagreements().isEmpty() && options.engines().size() > 1) {
      System.out.println("The answers agree.");
    }
    return report.disagreements().isEmpty();
  }

  private static void fetchSpark(Path home) throws IOException, InterruptedException {
    String pom = home.resolve("verification/spark-reference/pom.xml").toString();
    Process maven =
        new ProcessBuilder("mvn", "-B", "-q", "-Pyarn", "-f", pom, "verify")
            .redirectErrorStream(true)
            .start();
    maven.getInputStream().transferTo(System.err);
    if (maven.waitFor() != 0) {
      throw new IOException("Maven could not get Apache Spark.");
    }
  }
}
