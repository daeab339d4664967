package bulti.testing.chaos;

import bulti.executor.process.ExecutorLaunch;
import bulti.testing.EmbeddedCluster;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * The processes of a cluster's containers: descendants of this JVM that work in the cluster's own
 * folders. No other process is ever signalled.
 */
final class Containers {
  private final List<Path> folders = new ArrayList<>();

  /** Remembered, because a process that outlives its parent is no longer a descendant. */
  private final Set<ProcessHandle> seen = new HashSet<>();

  Containers(EmbeddedCluster cluster) throws IOException {
    for (int node = 0; node < cluster.layout().nodes(); node++) {
      folders.add(cluster.localFolder(node).toRealPath());
    }
  }

  /** The living processes, among them any seen before, oldest first. */
  List<ProcessHandle> living() {
    ProcessHandle.current().descendants().filter(this::worksInCluster).forEach(seen::add);
    return seen.stream()
        .filter(process -> process.isAlive() && !arguments(process).isEmpty())
        .sorted()
        .toList();
  }

  List<ProcessHandle> executors() {
    return living().stream()
        .filter(process -> arguments(process).contains(ExecutorLaunch.MAIN_CLASS))
        .toList();
  }

  private boolean worksInCluster(ProcessHandle process) {
    try {
      Path folder = Files.readSymbolicLink(about(process, "cwd"));
      return folders.stream().anyMatch(folder::startsWith);
    } catch (IOException gone) {
      return false;
    }
  }

  /** Empty once the process has ended. The JDK's own view of a command line is cut short. */
  private static List<String> arguments(ProcessHandle process) {
    try {
      String line = Files.readString(about(process, "cmdline"), StandardCharsets.ISO_8859_1);
      return line.isEmpty() ? List.of() : List.of(line.split("\0"));
    } catch (IOException gone) {
      return List.of();
    }
  }

  private static Path about(ProcessHandle process, String fact) {
    return Path.of("/proc", Long.toString(process.pid()), fact);
  }

  /** Sends a signal that Java has no call for, such as STOP. */
  static void signal(ProcessHandle process, String name) throws IOException, InterruptedException {
    if (process.isAlive()) {
      new ProcessBuilder("sh", "-c", "kill -s " + name + " " + process.pid())
          .redirectError(ProcessBuilder.Redirect.DISCARD)
          .start()
          .waitFor();
    }
  }
}
