package bulti.driver.remote;

import bulti.core.files.Folders;
import bulti.core.jvm.JvmOptions;
import bulti.core.settings.Settings;
import bulti.core.transport.ExecutorLaunch;
import bulti.core.transport.Secret;
import bulti.executor.disk.Scratch;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** An executor's JVM on the driver's host, with local folders that go when it does. */
final class ExecutorProcess {
  private final Process process;
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();

  /**
   * Starts the process with this JVM's own classpath, and gives it the secret on standard input.
   */
  ExecutorProcess(ExecutorLaunch launch, long heapMebibytes, Settings settings, Secret secret)
      throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(command(launch, heapMebibytes, settings)).redirectErrorStream(true);
    Scratch folders = Scratch.below(Folders.scratchRoots(settings, System.getenv()));
    Map<String, String> environment = builder.environment();
    environment.remove("SPARK_LOCAL_IP");
    environment.remove("CONTAINER_ID");
    environment.putAll(settings.withPrefix(RemoteSettings.ENVIRONMENT_PREFIX));
    environment.put(
        "SPARK_LOCAL_DIRS",
        folders.folders().stream().map(Path::toString).collect(Collectors.joining(",")));
    environment.put(ExecutorLaunch.SECRET_ON_INPUT, "true");
    try {
      process = builder.start();
    } catch (IOException e) {
      folders.close();
      throw e;
    }
    daemon("bulti-executor-output-" + launch.id(), () -> converse(secret));
    daemon(
        "bulti-executor-exit-" + launch.id(),
        () -> {
          int code = process.onExit().join().exitValue();
          folders.close();
          exit.complete(code);
        });
  }

  private static List<String> command(
      ExecutorLaunch launch, long heapMebibytes, Settings settings) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    for (String own : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (own.startsWith("-XX:SharedArchiveFile=")) {
        command.add(own);
      }
    }
    command.addAll(
        JvmOptions.forHeap(
            heapMebibytes, JvmOptions.split(settings.get(RemoteSettings.JAVA_OPTIONS))));
    String extra = settings.get(RemoteSettings.CLASS_PATH);
    command.add("-cp");
    command.add(
        System.getProperty("java.class.path")
            + (extra.isEmpty() ? "" : File.pathSeparator + extra));
    command.addAll(launch.command());
    return command;
  }

  private static void daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    thread.start();
  }

  /**
   * Standard output is the application's, so whatever the executor prints goes to standard error.
   */
  private void converse(Secret secret) {
    try (InputStream output = process.getInputStream()) {
      try (OutputStream input = process.getOutputStream()) {
        input.write(secret.bytes());
      } finally {
        output.transferTo(System.err);
      }
    } catch (IOException e) {
      // The process has ended, and its exit code says why.
    }
  }

  /** Completes with the exit code once the process and its folders are gone. */
  CompletableFuture<Integer> exit() {
    return exit;
  }

  void kill() {
    process.toHandle().destroyForcibly();
  }

  /** Kills the process unless it has exited by then. */
  void killAfter(Duration grace) {
    CompletableFuture.delayedExecutor(grace.toMillis(), TimeUnit.MILLISECONDS, Runnable::run)
        .execute(this::kill);
  }
}
