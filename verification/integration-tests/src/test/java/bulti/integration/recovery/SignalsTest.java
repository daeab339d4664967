package bulti.integration.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import bulti.integration.harness.Run;
import bulti.integration.harness.Submit;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SignalsTest {
  /** Leaves shuffle files, then holds its executors in tasks that do not end. */
  public static final class Endless {
    public static void main(String[] arguments) {
      String marks = arguments[0];
      new JavaSparkContext(new SparkConf())
          .parallelize(List.of(1, 2, 3, 4), 2)
          .repartition(2)
          .foreachPartition(
              numbers -> {
                Files.createFile(Path.of(marks, Long.toString(ProcessHandle.current().pid())));
                new CountDownLatch(1).await();
              });
    }
  }

  @TempDir Path local;
  @TempDir Path marks;

  private Run start() throws Exception {
    Run run =
        Submit.plain()
            .flags("--master", "local-cluster[2,1,256]")
            .conf("spark.local.dir", local)
            .start(Endless.class, marks);
    Await.until(
        "both executors are busy",
        () -> !run.process().isAlive() || marks.toFile().list().length == 2);
    assertThat(shuffleFiles()).withFailMessage(run::toString).isNotEmpty();
    return run;
  }

  private List<Path> shuffleFiles() throws IOException {
    return Processes.filesBelow(local).stream()
        .filter(file -> file.toString().endsWith(".data"))
        .toList();
  }

  private List<ProcessHandle> executors(Run run) {
    return run.process()
        .children()
        .filter(child -> Files.exists(marks.resolve(Long.toString(child.pid()))))
        .toList();
  }

  @Test
  void terminatedDriverLeavesNoFileOrProcess() throws Exception {
    try (Run run = start()) {
      List<ProcessHandle> executors = executors(run);

      run.process().destroy();

      assertThat(run.exitCode()).isEqualTo(143);
      assertThat(executors).hasSize(2).noneMatch(ProcessHandle::isAlive);
      assertThat(Processes.filesBelow(local)).isEmpty();
    }
  }

  @Test
  void executorsRemoveTheirFilesWhenTerminatedOrWhenTheDriverIsKilled() throws Exception {
    try (Run run = start()) {
      List<ProcessHandle> executors = executors(run);

      run.process().toHandle().destroyForcibly();
      executors.get(0).destroy();

      // Where nothing reaps orphans they stay as zombies, which have no command.
      Await.until(
          "the executors have ended",
          () ->
              executors.stream()
                  .allMatch(
                      executor -> !executor.isAlive() || executor.info().command().isEmpty()));
      assertThat(shuffleFiles()).isEmpty();
    }
  }
}
