package bulti.integration.recovery;

import bulti.integration.harness.Await;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;

/** A context with executor processes, and ways to harm them. */
final class Processes implements AutoCloseable {
  final JavaSparkContext context;
  private final int size;

  /** Takes further settings as {@code key=value}. */
  Processes(int size, Path localFolder, String... settings) {
    this.size = size;
    SparkConf conf =
        new SparkConf()
            .setMaster("local-cluster[" + size + ",1,256]")
            .setAppName("recovery")
            .set("spark.ui.enabled", "false")
            .set("spark.local.dir", localFolder.toString())
            .set("spark.shuffle.readHostLocalDisk", "false")
            .set("spark.executor.extraJavaOptions", "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC");
    for (String setting : settings) {
      conf.set(
          setting.substring(0, setting.indexOf('=')), setting.substring(setting.indexOf('=') + 1));
    }
    context = new JavaSparkContext(conf);
  }

  static long self() {
    return ProcessHandle.current().pid();
  }

  static List<Integer> upTo(int count) {
    return IntStream.range(0, count).boxed().toList();
  }

  /** Waits until every executor takes tasks, and gives their processes. */
  List<Long> awaitAll() throws Exception {
    Set<Long> found = new HashSet<>();
    Await.until(
        size + " executors run tasks",
        () -> {
          found.clear();
          found.addAll(context.parallelize(upTo(size), size).map(number -> self()).collect());
          return found.size() == size;
        });
    return List.copyOf(found);
  }

  /** Only a child of this JVM can be had. */
  static ProcessHandle child(long pid) {
    return ProcessHandle.current()
        .children()
        .filter(child -> child.pid() == pid)
        .findAny()
        .orElseThrow();
  }

  static void kill(long pid) {
    ProcessHandle victim = child(pid);
    victim.destroyForcibly();
    victim.onExit().join();
  }

  /** Deletes the files that a process's map tasks wrote, as the loss of its disk would. */
  static void deleteOutputsOf(long pid, Diary diary, Path localFolder) throws IOException {
    List<String> prefixes =
        diary.computed().stream()
            .filter(entry -> entry.process() == pid)
            .map(entry -> "shuffle-" + entry.task() + ".")
            .toList();
    for (Path file : filesBelow(localFolder)) {
      if (prefixes.stream().anyMatch(file.getFileName().toString()::startsWith)) {
        Files.delete(file);
      }
    }
  }

  /** Stops the calling executor for good, as a lost host would. */
  static void freezeSelf() throws IOException, InterruptedException {
    signal(self(), "STOP");
  }

  static void signal(long pid, String name) throws IOException, InterruptedException {
    new ProcessBuilder("sh", "-c", "kill -s " + name + " " + pid).start().waitFor();
  }

  static List<Path> filesBelow(Path folder) throws IOException {
    while (true) {
      try (Stream<Path> files = Files.walk(folder)) {
        return files.filter(file -> !file.equals(folder)).sorted().toList();
      } catch (UncheckedIOException deletedUnderTheWalk) {
        Thread.onSpinWait();
      }
    }
  }

  @Override
  public void close() {
    context.close();
  }
}
