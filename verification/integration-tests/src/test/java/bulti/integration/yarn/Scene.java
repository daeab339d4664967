package bulti.integration.yarn;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.testing.EmbeddedCluster;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.yarn.api.records.ApplicationId;

/** What the YARN tests look at and do, beside submitting. */
final class Scene {
  static final String SUMS = "(0,249500)\n(1,250000)\n";

  private Scene() {}

  /** Waits until the program has reached this pause. */
  static void awaitPause(Run run, Path folder, String name) throws Exception {
    Await.until(
        "the program pauses", () -> Files.exists(folder.resolve(name)) || !run.process().isAlive());
    assertThat(Files.exists(folder.resolve(name))).withFailMessage(run::toString).isTrue();
  }

  static void resume(Path folder, String name) throws IOException {
    Files.writeString(folder.resolve(name + ".done"), "");
  }

  /** A path on HDFS that no test has used. */
  static String freshPath() {
    return "/tests/" + UUID.randomUUID();
  }

  static String write(FileSystem hdfs, String path, String text) throws IOException {
    try (OutputStream out = hdfs.create(new org.apache.hadoop.fs.Path(path))) {
      out.write(text.getBytes(StandardCharsets.UTF_8));
    }
    return path;
  }

  /** The part files of a folder, one after the other. */
  static String readParts(FileSystem hdfs, String folder) throws IOException {
    StringBuilder text = new StringBuilder();
    for (FileStatus part : hdfs.globStatus(new org.apache.hadoop.fs.Path(folder, "part-*"))) {
      try (InputStream in = hdfs.open(part.getPath())) {
        text.append(new String(in.readAllBytes(), StandardCharsets.UTF_8));
      }
    }
    return text.toString();
  }

  static boolean isStaged(FileSystem hdfs, Object application) throws IOException {
    return hdfs.exists(new org.apache.hadoop.fs.Path(".sparkStaging/" + application));
  }

  static List<ProcessHandle> processesOf(ApplicationId application) {
    return ProcessHandle.current()
        .descendants()
        .filter(process -> commandLine(process).contains(application.toString()))
        .toList();
  }

  static String commandLine(ProcessHandle process) {
    // The JDK's own account of a command line ends after a page.
    try {
      return new String(
          Files.readAllBytes(Path.of("/proc/" + process.pid() + "/cmdline")),
          StandardCharsets.UTF_8);
    } catch (IOException goneOrNoProc) {
      return process.info().commandLine().orElse("");
    }
  }

  /** The names of the files that an application has in the NodeManagers' local dirs. */
  static List<String> localFiles(EmbeddedCluster cluster, ApplicationId application) {
    List<String> names = new ArrayList<>();
    for (int node = 0; node < cluster.layout().nodes(); node++) {
      list(
          cluster
              .localFolder(node)
              .resolve("usercache/" + System.getProperty("user.name") + "/appcache/" + application)
              .toFile(),
          "",
          names);
    }
    return names;
  }

  private static void list(File folder, String prefix, List<String> names) {
    for (File file : Objects.requireNonNullElse(folder.listFiles(), new File[0])) {
      names.add(prefix + file.getName());
      if (!Files.isSymbolicLink(file.toPath())) {
        list(file, prefix + file.getName() + "/", names);
      }
    }
  }

  static void assertNothingLeft(EmbeddedCluster cluster, ApplicationId application)
      throws Exception {
    assertThat(isStaged(cluster.fileSystem(), application))
        .as("the staging folder is left")
        .isFalse();
    Await.until("the application's processes have ended", () -> processesOf(application).isEmpty());
    Await.until(
        "the application's local files are gone", () -> localFiles(cluster, application).isEmpty());
  }

  static int runningContainers(Run run) throws Exception {
    return run.report().getApplicationResourceUsageReport().getNumUsedContainers();
  }
}
