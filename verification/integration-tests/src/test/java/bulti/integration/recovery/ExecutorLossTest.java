package bulti.integration.recovery;

import static bulti.integration.recovery.Processes.upTo;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import bulti.integration.harness.Await;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

@Timeout(300)
class ExecutorLossTest {
  @TempDir static Path localFolder;
  private static Processes processes;
  private static JavaSparkContext context;

  @BeforeAll
  static void start() {
    processes = new Processes(2, localFolder, "spark.task.maxFailures=2");
    context = processes.context;
  }

  @AfterAll
  static void stopLeavesNoFile() throws IOException {
    processes.close();
    assertThat(Processes.filesBelow(localFolder)).isEmpty();
  }

  @BeforeEach
  void awaitReplacements() throws Exception {
    processes.awaitAll();
  }

  @Test
  void onlyLostMapOutputIsComputedAgainAndAccumulatorsCountOnce(@TempDir Path notes)
      throws IOException {
    Diary diary = new Diary(notes);
    LongAccumulator seen = context.sc().longAccumulator();
    JavaPairRDD<Integer, Integer> counts =
        diary
            .watch(context.parallelize(upTo(8000), 8))
            .mapToPair(
                number -> {
                  seen.add(1);
                  return new Tuple2<>(number % 100, 1);
                })
            .reduceByKey(Integer::sum, 4);
    counts.count();
    List<Diary.Entry> first = diary.computed();
    long victim = first.get(0).process();

    Processes.deleteOutputsOf(victim, diary, localFolder);
    Processes.kill(victim);

    assertThat(counts.values().collect()).hasSize(100).containsOnly(80);
    List<Diary.Entry> all = diary.computed();
    assertThat(all.subList(8, all.size()).stream().map(Diary.Entry::partition))
        .containsExactlyInAnyOrderElementsOf(
            first.stream()
                .filter(entry -> entry.process() == victim)
                .map(Diary.Entry::partition)
                .toList());
    assertThat(seen.value()).isEqualTo(8000);
  }

  @ParameterizedTest
  @ValueSource(strings = {"KILL", "TERM"})
  void mapOutputOutlivesItsExecutorUntilItsShuffleIsDropped(String signal, @TempDir Path notes)
      throws Exception {
    Diary diary = new Diary(notes);
    JavaPairRDD<Integer, Integer> counts =
        diary
            .watch(context.parallelize(upTo(8000), 8))
            .mapToPair(number -> new Tuple2<>(number % 100, 1))
            .reduceByKey(Integer::sum, 4);
    counts.count();
    long victim = diary.computed().get(0).process();
    String file = "shuffle-" + diary.computed().get(0).task() + ".data";

    ProcessHandle process = Processes.child(victim);
    Processes.signal(victim, signal);
    process.onExit().join();

    assertThat(counts.values().collect()).hasSize(100).containsOnly(80);
    assertThat(diary.computed()).hasSize(8);
    assertThat(Processes.filesBelow(localFolder)).anyMatch(path -> path.endsWith(file));

    counts = null;
    Await.until(
        "the files that were taken over are deleted",
        () -> {
          System.gc();
          return Processes.filesBelow(localFolder).stream().noneMatch(path -> path.endsWith(file));
        });
  }

  @Test
  void saveWhoseExecutorDiesMidwayHasEachRowOnce(@TempDir Path notes) throws IOException {
    Diary diary = new Diary(notes);
    Path output = notes.resolve("output");
    context
        .parallelize(upTo(40_000), 4)
        .map(
            number -> {
              if (number == 29_000 && diary.first("death")) {
                Runtime.getRuntime().halt(9);
              }
              return number;
            })
        .saveAsTextFile(output.toString());

    assertThat(diary.has("death")).isTrue();
    assertThat(output.resolve("_SUCCESS")).exists();
    assertThat(output.resolve("_temporary")).doesNotExist();
    assertThat(
            context.textFile(output.toString()).map(Integer::valueOf).collect().stream()
                .sorted()
                .toList())
        .isEqualTo(upTo(40_000));
  }

  @Test
  void mapOutputThatChangesWhenComputedAgainLosesAndRepeatsNoRow(@TempDir Path notes)
      throws IOException {
    Diary diary = new Diary(notes);
    String local = localFolder.toString();
    JavaRDD<Integer> rows =
        diary
            .watch(context.parallelize(upTo(6000), 6))
            .mapToPair(number -> new Tuple2<>(ThreadLocalRandom.current().nextInt(6), number))
            .groupByKey(6)
            .flatMap(
                group -> {
                  if (TaskContext.getPartitionId() == 5 && diary.first("death")) {
                    Processes.deleteOutputsOf(
                        diary.computed().get(0).process(), diary, Path.of(local));
                    Runtime.getRuntime().halt(9);
                  }
                  return group._2().iterator();
                });

    List<Integer> collected = rows.repartition(3).collect();

    assertThat(diary.computed()).hasSizeGreaterThan(6);
    assertThat(collected.stream().sorted().toList()).isEqualTo(upTo(6000));
  }

  @Test
  void replicatedCacheSurvivesALoss(@TempDir Path notes) throws IOException {
    Diary diary = new Diary(notes);
    JavaRDD<Integer> cached =
        diary.watch(context.parallelize(upTo(4000), 4)).persist(StorageLevel.MEMORY_ONLY_2());
    cached.count();

    Processes.kill(diary.computed().get(0).process());

    assertThat(cached.collect()).isEqualTo(upTo(4000));
    assertThat(diary.computed()).hasSize(4);
  }

  @Test
  void lostCacheIsComputedAgain(@TempDir Path notes) throws IOException {
    Diary diary = new Diary(notes);
    JavaRDD<Integer> cached = diary.watch(context.parallelize(upTo(4000), 4)).cache();
    cached.count();
    long victim = diary.computed().get(0).process();
    long lost = diary.computed().stream().filter(entry -> entry.process() == victim).count();

    Processes.kill(victim);

    assertThat(cached.collect()).isEqualTo(upTo(4000));
    assertThat(diary.computed()).hasSize(4 + (int) lost);
  }

  @Test
  void taskThatEndsEveryExecutorFailsTheJobWithTheExitCode() {
    JavaRDD<Integer> numbers = context.parallelize(upTo(1), 1);
    assertThatThrownBy(() -> numbers.foreach(number -> System.exit(7)))
        .isInstanceOf(SparkException.class)
        .hasMessageContaining("exit code 7");
    assertThat(numbers.count()).isEqualTo(1);
  }

  private static final List<long[]> HOARD = new ArrayList<>();

  @Test
  void usersLeakEndsTheJobWithThatCause() throws Exception {
    assertThatThrownBy(
            () ->
                context
                    .parallelize(upTo(1), 1)
                    .foreach(
                        number -> {
                          while (true) {
                            HOARD.add(new long[100]);
                          }
                        }))
        .isInstanceOf(SparkException.class)
        .hasMessageMatching("(?s).*(OutOfMemoryError|out of memory).*");
    assertThat(context.parallelize(upTo(4), 4).map(number -> new byte[20 << 20].length).collect())
        .containsOnly(20 << 20);
  }
}
