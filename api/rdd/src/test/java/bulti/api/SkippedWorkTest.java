package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import bulti.driver.status.Metric;
import java.io.Serializable;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.atomic.LongAdder;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Work that the engine leaves out changes no answer. */
class SkippedWorkTest extends LocalJobs {
  private static final LongAdder DECODED = new LongAdder();
  private static int turns;

  private record Counted(int number) implements Serializable {
    private Object readResolve() {
      DECODED.increment();
      return this;
    }
  }

  private JavaPairRDD<Integer, Integer> ties() {
    return numbers(5000, 7).mapToPair(n -> pair(n * 31 % 40, n));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void theFirstRecordsOfASortAreTheSortsOwnAndNeedNoShuffle(boolean ascending) {
    List<Tuple2<Integer, Integer>> whole = ties().sortByKey(ascending, 4).collect();
    JavaPairRDD<Integer, Integer> sorted = ties().sortByKey(ascending, 4);
    long shuffled = shuffledRecords();

    assertThat(sorted.take(300)).isEqualTo(whole.subList(0, 300));
    assertThat(ties().map(both -> both).sortBy(Tuple2::_1, ascending, 4).first())
        .isEqualTo(whole.get(0));
    assertThat(shuffledRecords()).isEqualTo(shuffled);
    assertThat(sorted.collect()).isEqualTo(whole);
  }

  @Test
  void aSortByChanceKeepsItsOrderForLaterActions() {
    List<Function<Integer, ?>> keys =
        List.of(n -> Math.random(), SkippedWorkTest::lot, n -> -turns++);
    for (Function<Integer, ?> key : keys) {
      JavaRDD<Integer> shuffled = numbers(1000, 3).sortBy(key, true, 2);
      int before = turns;
      assertThat(shuffled.take(20)).isEqualTo(shuffled.collect().subList(0, 20));
      assertThat(turns - before).isLessThanOrEqualTo(1000);
    }
  }

  private static String lot(int number) {
    return Optional.of(number).map(unused -> UUID.randomUUID()).orElseThrow().toString();
  }

  @Test
  void aSortWhoseInputCountsIsStillRunOnce() {
    LongAccumulator seen = sc.sc().longAccumulator();
    JavaRDD<Integer> sorted =
        numbers(100, 3)
            .map(
                n -> {
                  seen.add(1);
                  return n;
                })
            .sortBy(n -> -n, true, 2);
    assertThat(sorted.first()).isEqualTo(99);
    assertThat(sorted.count()).isEqualTo(100);
    assertThat(seen.value()).isEqualTo(100);
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark.app.name=roomy", TINY_BUDGET})
  void unmatchedRowsAreNeverDecoded(String setting) {
    restart("local[2]", setting);
    // The key 0 is hot, and only on the right.
    JavaPairRDD<Integer, Counted> right =
        numbers(60_000, 2).mapToPair(n -> pair(n % 2 * n, new Counted(n)));
    JavaPairRDD<Integer, String> left = sc.parallelizePairs(List.of(pair(1, "a"), pair(2, "b")), 2);
    DECODED.reset();

    assertThat(left.join(right, 2).mapValues(both -> both._2().number()).collect())
        .containsExactly(pair(1, 1));
    assertThat(DECODED.sum()).isEqualTo(1);
    assertThat(left.rightOuterJoin(right, 2).count()).isEqualTo(60_000);
    assertThat(right.subtractByKey(left, 2).count()).isEqualTo(59_999);
    assertThat(right.join(sc.parallelizePairs(List.of(pair(0, "hot"))), 2).count())
        .isEqualTo(30_000);

    DECODED.reset();
    assertThat(right.groupByKey(2).count()).isEqualTo(30_001);
    assertThat(right.partitionBy(new HashPartitioner(3)).count()).isEqualTo(60_000);
    assertThat(DECODED.sum()).isZero();
  }

  @Test
  void aCountTakesUpWhereTheProgramLeftOff() {
    for (JavaPairRDD<Integer, ?> pairs :
        List.<JavaPairRDD<Integer, ?>>of(
            ties().sortByKey(true, 1),
            ties().groupByKey(1),
            ties().partitionBy(new HashPartitioner(1)))) {
      assertThat(withoutFirst(pairs).count()).isEqualTo(pairs.collect().size() - 1);
    }
  }

  private static <V> JavaRDD<Tuple2<Integer, V>> withoutFirst(JavaPairRDD<Integer, V> pairs) {
    return pairs.mapPartitions(
        records -> {
          records.next();
          return records.hasNext() ? records : Collections.emptyIterator();
        });
  }

  private long shuffledRecords() {
    return sc.sc()
        .running()
        .engine()
        .readStatus(status -> status.totals().of(Metric.SHUFFLE_WRITTEN_RECORDS));
  }
}
