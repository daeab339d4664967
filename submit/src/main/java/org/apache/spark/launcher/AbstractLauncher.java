package org.apache.spark.launcher;

import bulti.submit.options.Flag;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Objects;

/** Builds a spark-submit command line. */
public abstract class AbstractLauncher<T extends AbstractLauncher<T>> {
  private static final Duration GREETING_TIMEOUT = Duration.ofSeconds(10);

  final SubmitCommand command = new SubmitCommand();

  AbstractLauncher() {}

  public T setPropertiesFile(String path) {
    command.set(Flag.PROPERTIES_FILE, path);
    return self();
  }

  public T setConf(String key, String value) {
    command.setting(key, value);
    return self();
  }

  public T setAppName(String name) {
    command.set(Flag.NAME, name);
    return self();
  }

  public T setMaster(String master) {
    command.set(Flag.MASTER, master);
    return self();
  }

  /** For Spark Connect, which spark-submit refuses. */
  public T setRemote(String remote) {
    command.set(Flag.REMOTE, remote);
    return self();
  }

  public T setDeployMode(String mode) {
    command.set(Flag.DEPLOY_MODE, mode);
    return self();
  }

  /** The application's jar, or {@link SparkLauncher#NO_RESOURCE}. */
  public T setAppResource(String resource) {
    command.resource(resource);
    return self();
  }

  public T setMainClass(String mainClass) {
    command.set(Flag.CLASS, mainClass);
    return self();
  }

  /** Any switch of spark-submit. */
  public T addSparkArg(String flag) {
    command.flag(flag, null);
    return self();
  }

  /** Any flag of spark-submit that takes a value. */
  public T addSparkArg(String flag, String value) {
    command.flag(flag, Objects.requireNonNull(value, flag));
    return self();
  }

  public T addAppArgs(String... arguments) {
    command.arguments(List.of(arguments));
    return self();
  }

  public T addJar(String jar) {
    command.append(Flag.JARS, jar);
    return self();
  }

  public T addFile(String file) {
    command.append(Flag.FILES, file);
    return self();
  }

  public T addPyFile(String file) {
    command.append(Flag.PY_FILES, file);
    return self();
  }

  public T setVerbose(boolean verbose) {
    command.verbose(verbose);
    return self();
  }

  /** Starts the application, and returns at once with a handle that follows it. */
  public abstract SparkAppHandle startApplication(SparkAppHandle.Listener... listeners)
      throws IOException;

  abstract T self();

  static LaunchedApplication newHandle(SparkAppHandle.Listener... listeners) throws IOException {
    String timeout = SparkLauncher.config(SparkLauncher.CHILD_CONNECTION_TIMEOUT);
    if (timeout == null) {
      timeout = SparkLauncher.config(SparkLauncher.DEPRECATED_CHILD_CONNECTION_TIMEOUT);
    }
    return new LaunchedApplication(
        timeout == null ? GREETING_TIMEOUT : Duration.ofMillis(Long.parseLong(timeout)), listeners);
  }
}
