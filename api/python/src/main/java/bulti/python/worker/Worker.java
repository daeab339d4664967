package bulti.python.worker;

import bulti.python.wire.PrivateSocket;
import bulti.python.wire.PythonChannel;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * One Python process. Its standard input is a pipe that nothing is written to: the system closes it
 * when this JVM ends, however that happens, and the worker ends with it.
 */
final class Worker {
  private static final int KILLED = 128 + 9;

  private final Process process;
  private final PythonChannel channel;
  private volatile @Nullable String killedBecause;

  /** The function whose pickle the process holds. */
  long program = -1;

  private Worker(Process process, PythonChannel channel) {
    this.process = process;
    this.channel = channel;
  }

  /**
   * Returns once the process has accepted the greeting. {@code onLaunch} hears of it before that.
   */
  static Worker start(
      String executable,
      Map<String, String> environment,
      List<Object> greeting,
      Consumer<Process> onLaunch) {
    try (PrivateSocket socket = PrivateSocket.open()) {
      Process process = launch(executable, environment, socket.path());
      onLaunch.accept(process);
      try {
        var unused = process.onExit().thenRun(socket::close);
        Worker worker = new Worker(process, socket.accept());
        // Its own children may hold the socket open.
        var unusedToo = process.onExit().thenRun(worker.channel::close);
        worker.channel.send(greeting);
        byte[] refusal = worker.channel.receive().body();
        if (refusal.length > 0) {
          worker.kill(null);
          throw new PythonException(new String(refusal, StandardCharsets.UTF_8));
        }
        return worker;
      } catch (IOException e) {
        throw new PythonException(
            ("The Python worker %s ended as it started, with status %s. Its own words are in the"
                    + " executor's standard error. PYSPARK_PYTHON must name Python 3.10 or later.")
                .formatted(executable, statusOf(process)));
      }
    } catch (IOException e) {
      throw new PythonException("A Python worker cannot be started: " + e);
    }
  }

  private static Process launch(String executable, Map<String, String> environment, Path socket)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(executable, PythonPackage.workerScript().toString(), socket.toString())
            .redirectOutput(ProcessBuilder.Redirect.DISCARD)
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    builder.environment().putAll(environment);
    try {
      return builder.start();
    } catch (IOException e) {
      throw new PythonException(
          "The interpreter "
              + executable
              + " cannot be started for a task. Set PYSPARK_PYTHON to a Python that every node has,"
              + " or send one with --archives. "
              + e.getMessage());
    }
  }

  PythonChannel channel() {
    return channel;
  }

  boolean isAlive() {
    return process.isAlive();
  }

  /** The memory that the process holds, or 0 where the system does not tell. */
  long residentBytes() {
    try {
      for (String line : Files.readAllLines(Path.of("/proc/" + process.pid() + "/status"))) {
        if (line.startsWith("VmRSS:")) {
          return Long.parseLong(line.replaceAll("\\D", "")) << 10;
        }
      }
      return 0;
    } catch (IOException e) {
      return 0;
    }
  }

  /** Ends the process and those that it started. Its task fails with the reason, if it has one. */
  void kill(@Nullable String reason) {
    killedBecause = reason;
    List<ProcessHandle> children = process.descendants().toList();
    process.destroyForcibly();
    children.forEach(ProcessHandle::destroyForcibly);
    channel.close();
  }

  /** Why the connection broke. */
  PythonException loss() {
    String reason = killedBecause;
    if (reason != null) {
      return new PythonException(reason);
    }
    int status = statusOf(process);
    return new PythonException(
        status == KILLED
            ? "The Python worker was killed, most likely for the memory that it took. Use more"
                + " partitions, or raise spark.executor.pyspark.memory."
            : "The Python worker crashed with status "
                + status
                + ". Its last words are in the executor's standard error.");
  }

  private static int statusOf(Process process) {
    try {
      if (process.waitFor(5, TimeUnit.SECONDS)) {
        return process.exitValue();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    process.destroyForcibly();
    return -1;
  }
}
