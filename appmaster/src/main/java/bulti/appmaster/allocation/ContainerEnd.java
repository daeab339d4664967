package bulti.appmaster.allocation;

import bulti.driver.supply.ExecutorPool.Blame;
import bulti.executor.process.ExecutorExit;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.hadoop.yarn.api.records.ContainerExitStatus;

/**
 * Why an executor's container ended when nobody had asked it to.
 *
 * @param suspectsHost whether the host may be the cause
 */
public record ContainerEnd(Blame blame, boolean suspectsHost, String reason) {
  private static final int MOST_DIAGNOSTIC_CHARACTERS = 2000;

  public static ContainerEnd of(int status, String diagnostics) {
    return switch (status) {
      case ContainerExitStatus.PREEMPTED ->
          new ContainerEnd(Blame.CLUSTER, false, "YARN preempted it");
      case ContainerExitStatus.DISKS_FAILED ->
          new ContainerEnd(Blame.CLUSTER, true, "its node's disks failed");
      case ContainerExitStatus.ABORTED,
          ContainerExitStatus.KILLED_BY_APPMASTER,
          ContainerExitStatus.KILLED_BY_RESOURCEMANAGER,
          ContainerExitStatus.KILLED_AFTER_APP_COMPLETION ->
          new ContainerEnd(Blame.CLUSTER, false, "YARN took it back" + detail(diagnostics));
      case ContainerExitStatus.KILLED_EXCEEDED_PMEM, ContainerExitStatus.KILLED_EXCEEDED_VMEM ->
          new ContainerEnd(
              Blame.APPLICATION,
              false,
              "it outgrew its container; raise spark.executor.memoryOverhead"
                  + detail(overLimit(status, diagnostics)));
      case ContainerExitStatus.INVALID -> failedLaunch(diagnostics);
      // A task that calls System.exit(0) would otherwise be tried for ever.
      case ExecutorExit.SUCCESS, ExecutorExit.OUT_OF_MEMORY ->
          new ContainerEnd(Blame.APPLICATION, false, ExecutorExit.describe(status));
      default ->
          new ContainerEnd(
              Blame.APPLICATION,
              true,
              ExecutorExit.describe(status) + detail(lastWords(diagnostics)));
    };
  }

  public static ContainerEnd failedLaunch(String cause) {
    return new ContainerEnd(Blame.APPLICATION, true, "it could not be started" + detail(cause));
  }

  /** Why an ApplicationMaster's container ended, from the ResourceManager's account. */
  public static String ofMaster(String diagnostics) {
    for (int status :
        List.of(
            ContainerExitStatus.KILLED_EXCEEDED_PMEM, ContainerExitStatus.KILLED_EXCEEDED_VMEM)) {
      if (diagnostics.lines().findFirst().orElse("").endsWith("exitCode: " + status)) {
        return "The ApplicationMaster outgrew its container; raise spark.driver.memoryOverhead in cluster mode, or spark.yarn.am.memoryOverhead in client mode"
            + detail(overLimit(status, diagnostics));
      }
    }
    return lastWords(diagnostics);
  }

  /**
   * A NodeManager keeps only the end of a long account, and the commands that it quotes are long.
   */
  private static String overLimit(int status, String diagnostics) {
    String kind = status == ContainerExitStatus.KILLED_EXCEEDED_VMEM ? "virtual" : "physical";
    return Pattern.compile("Current usage: .* used\\.")
        .matcher(diagnostics)
        .results()
        .map(MatchResult::group)
        .findFirst()
        .orElse("it went past YARN's limit on " + kind + " memory.");
  }

  /** A NodeManager's account of an exit, less its boilerplate and repetitions. */
  private static String lastWords(String diagnostics) {
    return diagnostics
        .lines()
        .map(line -> line.replaceFirst("^\\[[-0-9:. ]+]", ""))
        .filter(
            line ->
                !line.isBlank()
                    && !line.matches(
                        "(Exception from container-launch|Container id:|Exit code:|Container exited with|Last [0-9]+ bytes of|Killed by external|/bin/bash: line).*"))
        .distinct()
        .collect(Collectors.joining("\n"));
  }

  private static String detail(String diagnostics) {
    String text = diagnostics.strip();
    return text.isEmpty()
        ? ""
        : ": " + text.substring(0, Math.min(text.length(), MOST_DIAGNOSTIC_CHARACTERS));
  }
}
