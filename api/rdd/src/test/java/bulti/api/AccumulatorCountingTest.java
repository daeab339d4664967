package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.util.AccumulatorV2;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.TaskCompletionListener;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** An accumulator counts each record once for each action that computes it. */
class AccumulatorCountingTest extends LocalJobs {
  private static final int ROWS = 40_000;
  private static final AtomicInteger CALLS = new AtomicInteger();
  private static volatile CountDownLatch readByAnother = new CountDownLatch(0);

  @TempDir Path folder;

  /** Wrong in every way that Spark lets pass: its copies share a map, and it is always zero. */
  private static final class Sloppy extends AccumulatorV2<Long, Long> {
    private static final long serialVersionUID = 1;

    private final Map<String, Long> sums;

    Sloppy(Map<String, Long> sums) {
      this.sums = sums;
    }

    @Override
    public boolean isZero() {
      return true;
    }

    @Override
    public Sloppy copy() {
      return new Sloppy(sums);
    }

    @Override
    public void reset() {
      sums.clear();
    }

    @Override
    public void add(Long value) {
      sums.merge("all", value, Long::sum);
    }

    @Override
    public void merge(AccumulatorV2<Long, Long> other) {
      add(other.value());
    }

    @Override
    public Long value() {
      return sums.getOrDefault("all", 0L);
    }
  }

  private record Lookup(AccumulatorV2<Long, Long> misses, String table) implements Serializable {}

  private static JavaRDD<Integer> counted(JavaRDD<Integer> rows, AccumulatorV2<Long, Long> seen) {
    return rows.map(
        row -> {
          seen.add(1L);
          return row;
        });
  }

  private static Map<String, Consumer<JavaRDD<Integer>>> actionsOfSeveralJobs() {
    Map<String, Consumer<JavaRDD<Integer>>> actions = new LinkedHashMap<>();
    actions.put("sortBy", rows -> rows.sortBy(row -> row, true, 3).count());
    actions.put(
        "two sorts", rows -> rows.sortBy(row -> row, true, 3).sortBy(row -> -row, true, 2).count());
    actions.put("zipWithIndex", rows -> rows.filter(row -> true).zipWithIndex().count());
    actions.put(
        "sampleByKeyExact",
        rows -> rows.keyBy(row -> 0).sampleByKeyExact(false, Map.of(0, 0.5), 1).count());
    actions.put("takeSample", rows -> rows.takeSample(false, 10, 1));
    actions.put("histogram", rows -> rows.mapToDouble(row -> row).histogram(4));
    actions.put("take", rows -> rows.filter(row -> row < 0).take(1));
    actions.put("toLocalIterator", rows -> list(rows::toLocalIterator));
    return actions;
  }

  @ParameterizedTest
  @ValueSource(strings = {"plain", "cached", "overflowing", "shuffled", "checkpointed"})
  void theJobsThatServeOneActionCountOnce(String kept) {
    if (kept.equals("overflowing")) {
      restart("local[2]", TINY_BUDGET);
    }
    sc.setCheckpointDir(folder.toString());
    actionsOfSeveralJobs()
        .forEach(
            (name, action) -> {
              LongAccumulator below = sc.sc().longAccumulator();
              LongAccumulator both = sc.sc().longAccumulator();
              JavaRDD<Integer> rows = counted(counted(numbers(ROWS, 2), below), both);
              switch (kept) {
                case "cached", "overflowing" -> rows.cache();
                case "shuffled" -> rows = rows.repartition(3);
                case "checkpointed" -> rows.checkpoint();
                default -> {}
              }

              action.accept(counted(rows, both));

              assertThat(List.of(below.value(), both.value()))
                  .as(name)
                  .containsExactly((long) ROWS, 2L * ROWS);
            });
  }

  @Test
  void aPartitionThatDoesNotFitCountsOnceInEachAction() {
    restart("local[2]", TINY_BUDGET);
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> rows = counted(numbers(ROWS, 1), seen).cache();

    counted(rows.union(rows), seen).count();
    assertThat(seen.value()).isEqualTo(3 * ROWS);

    seen.reset();
    numbers(3, 2).cartesian(rows).count();
    assertThat(seen.value()).isEqualTo(ROWS);
  }

  @Test
  void aPartitionThatAFailedAttemptCachedForAnotherTaskCounts() {
    restart("local[2,2]");
    readByAnother = new CountDownLatch(1);
    CALLS.set(0);
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> rows = counted(numbers(100, 1), seen).cache();
    JavaRDD<Integer> failing =
        rows.map(
            row -> {
              CALLS.set(1);
              readByAnother.await();
              throw new IllegalStateException();
            });

    var doomed = failing.countAsync();
    await(() -> CALLS.get() == 1);
    rows.count();

    assertThat(seen.value()).isEqualTo(100);
    readByAnother.countDown();
    await(doomed::isDone);
    assertThat(seen.value()).isEqualTo(100);
  }

  @Test
  void aRetryThatComputesACachedPartitionAgainCountsItOnce() {
    restart("local[2,2]");
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> rows = counted(numbers(100, 2).repartition(2), seen).cache();

    counted(rows, seen).map(row -> 1 / TaskContext.get().attemptNumber()).count();

    assertThat(seen.value()).isEqualTo(200);
  }

  @Test
  void whatAListenerAddsCountsWithThePartitionThatASampleCached() {
    CollectionAccumulator<Integer> closed = sc.sc().collectionAccumulator();
    JavaRDD<Integer> rows =
        numbers(100, 2)
            .mapPartitions(
                all -> {
                  TaskCompletionListener closing = task -> closed.add(task.partitionId());
                  TaskContext.get().addTaskCompletionListener(closing);
                  return all;
                })
            .cache();

    rows.sortBy(row -> row, true, 2).count();

    assertThat(closed.value()).containsExactlyInAnyOrder(0, 1);
  }

  @Test
  void anAccumulatorThatOnlyWorksAsSparkUsesItCountsAroundACache() {
    Sloppy seen = new Sloppy(new HashMap<>());
    sc.sc().register(seen);

    counted(counted(numbers(100, 4), seen).cache(), seen).coalesce(1).count();

    assertThat(seen.value()).isEqualTo(200);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ' ',
      value = {
        "local[2,2] spark.app.name=java",
        "local[2,2] " + KRYO,
        "local-cluster[1,2,256] spark.executor.memory=256m"
      })
  void anAccumulatorInABroadcastCountsLikeAnyOther(String master, String setting) {
    restart(master, setting);
    LongAccumulator subclassed = new Subclassed();
    sc.sc().register(subclassed);

    for (LongAccumulator misses : List.of(sc.sc().longAccumulator(), subclassed)) {
      Broadcast<Lookup> lookup = sc.broadcast(new Lookup(misses, "table"));
      numbers(ROWS, 6)
          .map(
              row -> {
                lookup.value().misses().add(1L);
                return row % 1000 == 999 ? row / TaskContext.get().attemptNumber() : row;
              })
          .sortBy(row -> row, true, 2)
          .count();

      assertThat(misses.value()).isEqualTo(ROWS);
    }
  }

  private static final class Subclassed extends LongAccumulator {
    private static final long serialVersionUID = 1;

    @Override
    public LongAccumulator copy() {
      Subclassed copy = new Subclassed();
      copy.merge(this);
      return copy;
    }
  }

  @Test
  void anAccumulatorThatACachedRecordKeptCountsInLaterTasks() {
    LongAccumulator misses = sc.sc().longAccumulator();
    JavaRDD<Lookup> lookups = numbers(10, 2).map(row -> new Lookup(misses, "")).cache();
    lookups.count();

    lookups.foreach(lookup -> lookup.misses().add(1L));

    assertThat(misses.value()).isEqualTo(10);
  }
}
