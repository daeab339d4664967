package bulti.integration.recovery;

import static bulti.integration.recovery.Processes.upTo;
import static org.assertj.core.api.Assertions.assertThat;

import bulti.integration.harness.Await;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

@Timeout(300)
class StragglerTest {
  @Test
  void frozenExecutorIsEndedAndItsWorkIsDoneElsewhere(@TempDir Path local, @TempDir Path notes)
      throws Exception {
    Diary diary = new Diary(notes);
    try (Processes processes =
        new Processes(2, local, "spark.network.timeout=3s", "spark.task.maxFailures=10")) {
      List<ProcessHandle> executors = processes.awaitAll().stream().map(Processes::child).toList();
      JavaPairRDD<Integer, Integer> counts =
          diary
              .watch(processes.context.parallelize(upTo(8000), 8))
              .mapToPair(number -> new Tuple2<>(number % 100, 1))
              .reduceByKey(Integer::sum, 4);

      List<Integer> collected =
          counts
              .values()
              .map(
                  count -> {
                    if (diary.first("freeze")) {
                      Processes.freezeSelf();
                    }
                    return count;
                  })
              .collect();

      assertThat(collected).hasSize(100).containsOnly(80);
      assertThat(diary.computed()).as("map tasks").hasSize(8);
      Await.until(
          "the frozen process is gone", () -> !executors.stream().allMatch(ProcessHandle::isAlive));
    }
    assertThat(Processes.filesBelow(local)).isEmpty();
  }

  @Test
  void speculationOvertakesAStragglerAndOneAttemptCommits(@TempDir Path local, @TempDir Path notes)
      throws IOException {
    Diary diary = new Diary(notes);
    Path output = notes.resolve("output");
    try (Processes processes =
        new Processes(
            2,
            local,
            "spark.speculation=true",
            "spark.speculation.quantile=0.5",
            "spark.speculation.multiplier=1")) {
      LongAccumulator rows = processes.context.sc().longAccumulator();
      processes
          .context
          .parallelize(upTo(400), 4)
          .map(
              number -> {
                if (number == 350 && diary.first("straggler")) {
                  // It goes on only when its rival has won, and then tries to commit too.
                  Await.until(
                      "the straggler is overtaken",
                      () -> TaskContext.get().isInterrupted() || diary.has("output/_SUCCESS"));
                }
                rows.add(1);
                return number;
              })
          .saveAsTextFile(output.toString());

      assertThat(rows.value()).isEqualTo(400);
    }
    List<String> lines = new ArrayList<>();
    for (int part = 0; part < 4; part++) {
      lines.addAll(Files.readAllLines(output.resolve("part-0000" + part)));
    }
    assertThat(lines).isEqualTo(upTo(400).stream().map(String::valueOf).toList());
    assertThat(output.toFile().list((folder, name) -> !name.startsWith(".")))
        .containsExactlyInAnyOrder(
            "_SUCCESS", "part-00000", "part-00001", "part-00002", "part-00003");
  }
}
