package bulti.testing.chaos;

import bulti.testing.ClusterLayout;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.apache.hadoop.fs.FileUtil;

/** The program behind {@code bin/chaos}. */
public final class ChaosCommand {
  private static final String USAGE =
      """
      Usage: chaos [RUNS [FIRST_SEED]]
      Runs a job RUNS times (3) on an embedded cluster, with seeds from FIRST_SEED (1). Each run has
      executors killed and frozen and a NodeManager stopped, and some have shuffle files deleted. A run
      passes if its output equals a calm run's and it leaves no file or process behind.""";

  private ChaosCommand() {}

  public static void main(String[] arguments) throws IOException, InterruptedException {
    if (arguments.length > 2
        || !Arrays.stream(arguments).allMatch(word -> word.matches("\\d{1,9}"))) {
      boolean asked = List.of("-h", "--help").contains(arguments[0]);
      (asked ? System.out : System.err).println(USAGE);
      System.exit(asked ? 0 : 2);
    }
    int runs = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 3;
    long firstSeed = arguments.length > 1 ? Long.parseLong(arguments[1]) : 1;
    // Hadoop's servers print to standard output now and then.
    PrintStream out = System.out;
    System.setOut(new PrintStream(OutputStream.nullOutputStream()));
    EmbeddedCluster cluster =
        EmbeddedCluster.start(
            ClusterLayout.TWO_NODES
                .withNodes(3)
                .withDistinctHosts()
                .with("fs.automatic.close", "false")
                // Idle servers are to leave the processors to the runs.
                .with("yarn.scheduler.capacity.schedule-asynchronously.enable", "false")
                .with("yarn.resourcemanager.nodemanagers.heartbeat-interval-ms", "300")
                .with("yarn.nodemanager.container-monitor.enabled", "false")
                .with("yarn.nodemanager.log-container-debug-info.enabled", "false")
                .with("dfs.namenode.block.deletion.unlock.interval.ms", "1000"));
    Runtime.getRuntime().addShutdownHook(new Thread(() -> stop(cluster)));
    Path logs = Files.createTempDirectory("bulti-chaos-");
    int failed = runs;
    try {
      failed =
          run(
              new Chaos(cluster, Path.of(System.getProperty("bulti.home")), logs),
              firstSeed,
              runs,
              out);
      out.println(
          (runs - failed)
              + " of "
              + runs
              + " runs gave the calm run's output and left nothing behind.");
    } catch (IOException e) {
      System.err.println("Error: " + e.getMessage());
    }
    if (failed == 0) {
      FileUtil.fullyDelete(logs.toFile());
    }
    System.exit(failed == 0 ? 0 : 1);
  }

  /** Returns how many runs failed. */
  private static int run(Chaos chaos, long firstSeed, int runs, PrintStream out)
      throws IOException, InterruptedException {
    int failed = 0;
    for (long seed = firstSeed; seed < firstSeed + runs; seed++) {
      long start = System.nanoTime();
      Chaos.Verdict verdict = chaos.run(seed);
      long seconds = TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start);
      String outcome = "passed";
      if (!verdict.problems().isEmpty()) {
        failed++;
        outcome = "FAILED: " + String.join("; ", verdict.problems()) + ". See " + verdict.log();
      }
      out.printf(
          "seed %d, %s mode, %d s (%s; %d files taken over): %s%n",
          seed,
          verdict.deployMode(),
          seconds,
          String.join(", ", verdict.faults()),
          verdict.filesTakenOver(),
          outcome);
    }
    return failed;
  }

  private static void stop(EmbeddedCluster cluster) {
    // An interrupted run has a submitter, which would wait long for the vanished cluster.
    ProcessHandle.current().descendants().forEach(ProcessHandle::destroyForcibly);
    try {
      cluster.close();
    } catch (IOException e) {
      System.err.println("The cluster did not stop cleanly: " + e);
    }
  }
}
