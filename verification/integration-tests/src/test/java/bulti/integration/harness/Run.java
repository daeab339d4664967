package bulti.integration.harness;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.ApplicationReport;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** A command that runs or has ended. Closing it ends the command and its application. */
public final class Run implements AutoCloseable {
  private static final Pattern APPLICATION = Pattern.compile("application_[0-9]+_[0-9]+");

  private final Process process;
  private final Path folder;
  private final EmbeddedCluster cluster;

  /** Starts any command in a folder of its own. The cluster may be null. */
  public Run(ProcessBuilder builder, EmbeddedCluster cluster) throws IOException {
    this.cluster = cluster;
    folder =
        Files.createTempDirectory(Files.createDirectories(Path.of("target/runs")), "run")
            .toAbsolutePath();
    process =
        builder
            .directory(folder.toFile())
            .redirectOutput(folder.resolve("stdout").toFile())
            .redirectError(folder.resolve("stderr").toFile())
            .start();
    process.getOutputStream().close();
  }

  public Process process() {
    return process;
  }

  public Run awaitEnd() throws InterruptedException {
    if (!process.waitFor(Await.PATIENCE.toSeconds(), TimeUnit.SECONDS)) {
      String seen = toString();
      close();
      throw new AssertionError("The command did not end.\n" + seen);
    }
    return this;
  }

  public int exitCode() throws InterruptedException {
    return awaitEnd().process.exitValue();
  }

  /** Waits for the end and fails, showing every log, unless the exit code is 0. */
  public Run succeeded() throws InterruptedException {
    assertThat(exitCode()).withFailMessage(this::toString).isZero();
    return this;
  }

  public String stdout() {
    return read(folder.resolve("stdout"));
  }

  public String stderr() {
    return read(folder.resolve("stderr"));
  }

  /** Waits until the command has named its application. */
  public ApplicationId applicationId() throws Exception {
    Await.until(
        "an application is named",
        () -> !process.isAlive() || APPLICATION.matcher(stderr()).find());
    Matcher id = APPLICATION.matcher(stderr());
    assertThat(id.find()).withFailMessage(this::toString).isTrue();
    return ApplicationId.fromString(id.group());
  }

  public ApplicationReport report() throws Exception {
    return cluster.yarnClient().getApplicationReport(applicationId());
  }

  /** Waits until YARN says that the application has ended. */
  public ApplicationReport finalReport() throws Exception {
    Await.until(
        "the application ends",
        () -> report().getFinalApplicationStatus() != FinalApplicationStatus.UNDEFINED);
    return report();
  }

  /** All that the application's containers have written so far, a cluster-mode driver included. */
  public String containerLogs() {
    StringBuilder logs = new StringBuilder();
    Matcher id = APPLICATION.matcher(stderr());
    if (cluster == null || !id.find()) {
      return "";
    }
    for (int node = 0; node < cluster.layout().nodes(); node++) {
      File[] containers = cluster.logFolder(node).resolve(id.group()).toFile().listFiles();
      for (File container : containers == null ? new File[0] : containers) {
        for (String name : List.of("stdout", "stderr")) {
          Path log = container.toPath().resolve(name);
          if (log.toFile().length() > 0) {
            logs.append("--- " + container.getName() + " " + name + "\n").append(read(log));
          }
        }
      }
    }
    return logs.toString();
  }

  private static String read(Path file) {
    try {
      return new String(Files.readAllBytes(file), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public void close() {
    process.destroy();
    process.onExit().completeOnTimeout(process, 1, TimeUnit.MINUTES).join().destroyForcibly();
  }

  @Override
  public String toString() {
    return "--- stdout\n" + stdout() + "--- stderr\n" + stderr() + containerLogs();
  }
}
