package bulti.driver.remote;

import bulti.core.jvm.ContainerOptions;
import bulti.core.jvm.IgnoredOptions;
import bulti.core.jvm.JvmOptions;
import bulti.core.jvm.Threads;
import bulti.core.settings.Settings;
import bulti.core.transport.Secret;
import bulti.executor.disk.LocalDirs;
import bulti.executor.process.ExecutorLaunch;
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

/** An executor's JVM on the driver's host. */
final class ExecutorProcess {
  private final Process process;
  private final CompletableFuture<Integer> exit = new CompletableFuture<>();

  /**
   * Starts the process with this JVM's own classpath, and gives it the secret on standard input.
   */
  ExecutorProcess(
      ExecutorLaunch launch,
      long heapMebibytes,
      Settings settings,
      Secret secret,
      LocalDirs folders)
      throws IOException {
    ProcessBuilder builder = new ProcessBuilder().redirectErrorStream(true);
    Map<String, String> environment = builder.environment();
    environment.remove("SPARK_LOCAL_IP");
    environment.remove("CONTAINER_ID");
    environment.putAll(settings.withPrefix(RemoteSettings.ENVIRONMENT_PREFIX));
    builder.command(command(launch, heapMebibytes, settings, environment));
    environment.put(
        "SPARK_LOCAL_DIRS",
        folders.folders().stream().map(Path::toString).collect(Collectors.joining(",")));
    environment.put(ExecutorLaunch.SECRET_ON_INPUT, "true");
    process = builder.start();
    Threads.startDaemon("bulti-executor-output-" + launch.id(), () -> converse(secret));
    Threads.startDaemon(
        "bulti-executor-exit-" + launch.id(),
        () -> exit.complete(process.onExit().join().exitValue()));
  }

  private static List<String> command(
      ExecutorLaunch launch,
      long heapMebibytes,
      Settings settings,
      Map<String, String> environment) {
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    for (String own : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (own.startsWith("-XX:SharedArchiveFile=")) {
        command.add(own);
      }
    }
    List<String> chosen = JvmOptions.split(settings.get(RemoteSettings.JAVA_OPTIONS));
    List<String> seen = JvmOptions.withVariables(chosen, environment);
    IgnoredOptions.warn("executor " + launch.id(), seen);
    command.addAll(ContainerOptions.defaults(heapMebibytes, launch.cores(), seen));
    command.addAll(chosen);
    String extra = settings.get(RemoteSettings.CLASS_PATH);
    command.add("-cp");
    command.add(
        System.getProperty("java.class.path")
            + (extra.isEmpty() ? "" : File.pathSeparator + extra));
    command.addAll(launch.command());
    return command;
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

  /** Completes with the exit code once the process is gone. */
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
