package org.apache.spark.launcher;

import bulti.core.jvm.Threads;
import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;

/** Runs {@code $SPARK_HOME/bin/spark-submit} as a child process. */
public class SparkLauncher extends AbstractLauncher<SparkLauncher> {
  public static final String SPARK_MASTER = "spark.master";
  public static final String SPARK_REMOTE = "spark.remote";
  public static final String SPARK_API_MODE = "spark.api.mode";
  public static final String DEPLOY_MODE = "spark.submit.deployMode";
  public static final String DRIVER_MEMORY = "spark.driver.memory";
  public static final String DRIVER_DEFAULT_EXTRA_CLASS_PATH = "spark.driver.defaultExtraClassPath";
  public static final String DRIVER_DEFAULT_EXTRA_CLASS_PATH_VALUE = "";
  public static final String DRIVER_EXTRA_CLASSPATH = "spark.driver.extraClassPath";
  public static final String DRIVER_DEFAULT_JAVA_OPTIONS = "spark.driver.defaultJavaOptions";
  public static final String DRIVER_EXTRA_JAVA_OPTIONS = "spark.driver.extraJavaOptions";
  public static final String DRIVER_EXTRA_LIBRARY_PATH = "spark.driver.extraLibraryPath";
  public static final String EXECUTOR_MEMORY = "spark.executor.memory";
  public static final String EXECUTOR_DEFAULT_EXTRA_CLASS_PATH =
      "spark.executor.defaultExtraClassPath";
  public static final String EXECUTOR_DEFAULT_EXTRA_CLASS_PATH_VALUE = "";
  public static final String EXECUTOR_EXTRA_CLASSPATH = "spark.executor.extraClassPath";
  public static final String EXECUTOR_DEFAULT_JAVA_OPTIONS = "spark.executor.defaultJavaOptions";
  public static final String EXECUTOR_EXTRA_JAVA_OPTIONS = "spark.executor.extraJavaOptions";
  public static final String EXECUTOR_EXTRA_LIBRARY_PATH = "spark.executor.extraLibraryPath";
  public static final String EXECUTOR_CORES = "spark.executor.cores";
  public static final String CHILD_PROCESS_LOGGER_NAME = "spark.launcher.childProcLoggerName";
  public static final String NO_RESOURCE = "spark-internal";
  public static final String DEPRECATED_CHILD_CONNECTION_TIMEOUT =
      "spark.launcher.childConectionTimeout";
  public static final String CHILD_CONNECTION_TIMEOUT = "spark.launcher.childConnectionTimeout";

  private static final Map<String, String> CONFIG = new ConcurrentHashMap<>();

  private final ProcessBuilder child = new ProcessBuilder();

  public SparkLauncher() {}

  /** With more variables for the child. */
  public SparkLauncher(@Nullable Map<String, String> environment) {
    if (environment != null) {
      child.environment().putAll(environment);
    }
  }

  /** Configures the launcher library itself, for every launcher in this JVM. */
  public static void setConfig(String name, String value) {
    CONFIG.put(name, value);
  }

  static @Nullable String config(String name) {
    return CONFIG.get(name);
  }

  public SparkLauncher setJavaHome(String javaHome) {
    child.environment().put("JAVA_HOME", javaHome);
    return this;
  }

  public SparkLauncher setSparkHome(String sparkHome) {
    child.environment().put("SPARK_HOME", sparkHome);
    return this;
  }

  public SparkLauncher directory(File directory) {
    child.directory(directory);
    return this;
  }

  /** Merges the child's standard error into its standard output. */
  public SparkLauncher redirectError() {
    child.redirectErrorStream(true);
    return this;
  }

  public SparkLauncher redirectError(Redirect to) {
    child.redirectError(to);
    return this;
  }

  public SparkLauncher redirectError(File file) {
    return redirectError(Redirect.to(file));
  }

  public SparkLauncher redirectOutput(Redirect to) {
    child.redirectOutput(to);
    return this;
  }

  public SparkLauncher redirectOutput(File file) {
    return redirectOutput(Redirect.to(file));
  }

  /** Sends what is not redirected elsewhere to this {@code java.util.logging} logger. */
  public SparkLauncher redirectToLog(String loggerName) {
    return setConf(CHILD_PROCESS_LOGGER_NAME, loggerName);
  }

  // Compiled programs name these methods with this class as their result.

  @Override
  public SparkLauncher setPropertiesFile(String path) {
    return super.setPropertiesFile(path);
  }

  @Override
  public SparkLauncher setConf(String key, String value) {
    return super.setConf(key, value);
  }

  @Override
  public SparkLauncher setAppName(String name) {
    return super.setAppName(name);
  }

  @Override
  public SparkLauncher setMaster(String master) {
    return super.setMaster(master);
  }

  @Override
  public SparkLauncher setDeployMode(String mode) {
    return super.setDeployMode(mode);
  }

  @Override
  public SparkLauncher setAppResource(String resource) {
    return super.setAppResource(resource);
  }

  @Override
  public SparkLauncher setMainClass(String mainClass) {
    return super.setMainClass(mainClass);
  }

  @Override
  public SparkLauncher addSparkArg(String flag) {
    return super.addSparkArg(flag);
  }

  @Override
  public SparkLauncher addSparkArg(String flag, String value) {
    return super.addSparkArg(flag, value);
  }

  @Override
  public SparkLauncher addAppArgs(String... arguments) {
    return super.addAppArgs(arguments);
  }

  @Override
  public SparkLauncher addJar(String jar) {
    return super.addJar(jar);
  }

  @Override
  public SparkLauncher addFile(String file) {
    return super.addFile(file);
  }

  @Override
  public SparkLauncher addPyFile(String file) {
    return super.addPyFile(file);
  }

  @Override
  public SparkLauncher setVerbose(boolean verbose) {
    return super.setVerbose(verbose);
  }

  /** Starts the child. The caller must read whatever output has not been redirected. */
  public Process launch() throws IOException {
    Process process = start(Map.of());
    String logger = command.setting(CHILD_PROCESS_LOGGER_NAME);
    if (logger != null) {
      log(process, logger);
    }
    return process;
  }

  /** Output that has not been redirected is logged. */
  @Override
  public SparkAppHandle startApplication(SparkAppHandle.Listener... listeners) throws IOException {
    LaunchedApplication handle = newHandle(listeners);
    Process process;
    try {
      process =
          start(
              Map.of(
                  MessageChannel.PORT_VARIABLE, handle.port(),
                  MessageChannel.SECRET_VARIABLE, handle.secret()));
    } catch (IOException | RuntimeException e) {
      handle.kill();
      throw e;
    }
    log(
        process,
        Objects.requireNonNullElse(
            command.setting(CHILD_PROCESS_LOGGER_NAME), "org.apache.spark.launcher.app"));
    handle.follow(process::destroyForcibly);
    Threads.startDaemon(
        "bulti-launcher-child",
        () -> {
          int status = process.onExit().join().exitValue();
          handle.submitterEnded(
              status == 0 ? null : new IOException("spark-submit ended with status " + status));
        });
    return handle;
  }

  @Override
  SparkLauncher self() {
    return this;
  }

  private Process start(Map<String, String> variables) throws IOException {
    String home = child.environment().get("SPARK_HOME");
    if (home == null) {
      throw new IllegalStateException("Call setSparkHome, or set the variable SPARK_HOME.");
    }
    List<String> words = new ArrayList<>();
    words.add(Path.of(home, "bin", "spark-submit").toAbsolutePath().toString());
    words.addAll(command.words());
    // This JVM may have a launcher of its own, which is not the child's.
    child.environment().remove(MessageChannel.PORT_VARIABLE);
    child.environment().remove(MessageChannel.SECRET_VARIABLE);
    child.environment().putAll(variables);
    return child.command(words).start();
  }

  private static void log(Process process, String loggerName) {
    Logger logger = Logger.getLogger(loggerName);
    for (BufferedReader stream : List.of(process.inputReader(), process.errorReader())) {
      Threads.startDaemon(
          "bulti-launcher-output",
          () -> {
            try (stream) {
              for (String line = stream.readLine(); line != null; line = stream.readLine()) {
                logger.info(line);
              }
            } catch (IOException killed) {
              // Ending a process by force closes its streams.
            }
          });
    }
  }
}
