package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import org.apache.spark.HashPartitioner;
import org.apache.spark.JobExecutionStatus;
import org.apache.spark.SparkException;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.util.LongAccumulator;
import org.apache.spark.util.StatCounter;
import org.junit.jupiter.api.Test;

class ActionsTest extends LocalJobs {
  private static volatile CountDownLatch gate;

  private JavaRDD<Integer> watched(int count, int partitions, LongAccumulator computed) {
    return numbers(count, partitions)
        .map(
            n -> {
              computed.add(1);
              return n;
            });
  }

  /** Its partitions from {@code open} on wait for the gate. */
  private JavaRDD<Integer> gated(int count, int partitions, int open) {
    gate = new CountDownLatch(1);
    return numbers(count, partitions)
        .mapPartitionsWithIndex(
            (partition, records) -> {
              if (partition >= open) {
                gate.await();
              }
              return records;
            },
            false);
  }

  @Test
  void takeComputesOnlyTheRecordsThatItNeeds() {
    LongAccumulator computed = sc.sc().longAccumulator();

    assertThat(watched(1_000, 100, computed).take(3)).containsExactly(0, 1, 2);
    assertThat(computed.value()).isEqualTo(3);
    assertThat(numbers(1_000, 100).filter(n -> n % 400 == 399).take(5)).containsExactly(399, 799);
  }

  @Test
  void toLocalIteratorComputesAPartitionWhenItIsReached() {
    LongAccumulator computed = sc.sc().longAccumulator();
    Iterator<Integer> records = watched(6, 3, computed).toLocalIterator();

    assertThat(computed.value()).isZero();
    assertThat(records.next()).isZero();
    assertThat(computed.value()).isEqualTo(2);
    assertThat(records).toIterable().containsExactly(1, 2, 3, 4, 5);
  }

  @Test
  void isEmptyNeedsNoSerializableRecord() {
    assertThat(numbers(1, 3).map(n -> new Object()).isEmpty()).isFalse();
    assertThat(numbers(0, 3).isEmpty()).isTrue();
  }

  @Test
  void partitionsAreCollectedInTheOrderAsked() {
    JavaRDD<Integer> numbers = numbers(3, 3);

    assertThat(Arrays.asList(numbers.collectPartitions(new int[] {2, 0, 2})))
        .isEqualTo(List.of(List.of(2), List.of(0), List.of(2)));
    assertThat(numbers.iterator(numbers.partitions().get(1), null)).toIterable().containsExactly(1);
    assertThat(numbers.rdd().retag(Integer.class).collect()).isEqualTo(new Integer[] {0, 1, 2});
  }

  @Test
  void partialResultsMergeInTheOrderOfTheirPartitions() {
    JavaRDD<String> digits = numbers(10, 7).map(String::valueOf);

    assertThat(digits.reduce(String::concat)).isEqualTo("0123456789");
    assertThat(digits.fold("", String::concat)).isEqualTo("0123456789");
  }

  @Test
  void treesMergeOnExecutors() {
    LongAccumulator onDriver = sc.sc().longAccumulator();
    Function2<Integer, Integer, Integer> sum =
        (left, right) -> {
          onDriver.add(TaskContext.get() == null ? 1 : 0);
          return left + right;
        };

    assertThat(numbers(100, 64).treeReduce(sum, 3)).isEqualTo(4_950);
    assertThat(onDriver.value()).isEqualTo(3);
    onDriver.reset();
    assertThat(numbers(100, 64).treeAggregate(0, sum, sum, 2, true)).isEqualTo(4_950);
    assertThat(onDriver.value()).isEqualTo(1);
  }

  @Test
  void topKeepsRepeatsAndTheFirstOfEquals() {
    JavaRDD<String> words = sc.parallelize(List.of("bb", "a", "cc", "a", "dd", "eee"), 2);
    Comparator<String> byLength =
        (Comparator<String> & Serializable) (left, right) -> left.length() - right.length();

    assertThat(words.takeOrdered(3)).containsExactly("a", "a", "bb");
    assertThat(words.top(3, byLength)).containsExactly("eee", "bb", "cc");
    assertThat(words.top(Integer.MAX_VALUE)).hasSize(6);
    assertThat(numbers(5_000, 3).top(2)).containsExactly(4_999, 4_998);
  }

  @Test
  void lookupReadsOnlyTheKeysPartition() {
    LongAccumulator read = sc.sc().longAccumulator();
    JavaPairRDD<Integer, Integer> placed =
        numbers(40, 2).keyBy(n -> n % 20).partitionBy(new HashPartitioner(10));

    assertThat(
            placed
                .mapValues(
                    n -> {
                      read.add(1);
                      return n;
                    })
                .lookup(7))
        .containsExactly(7, 27);
    assertThat(read.value()).isEqualTo(4);
  }

  @Test
  void aReturnedMapFindsALongKeyByAnIntButNeverMergesTheTwo() {
    JavaPairRDD<Object, Integer> mixed =
        sc.parallelizePairs(List.of(pair(1, 10), pair(1L, 20), pair(2L, 30)), 1);

    Map<Object, Integer> sums = mixed.reduceByKeyLocally(Integer::sum);

    assertThat(Arrays.asList(sums.get(1), sums.get(1L), sums.get(2), sums.get(3)))
        .containsExactly(10, 20, 30, null);
  }

  @Test
  void statisticsStayAccurateFarFromZero() {
    StatCounter stats = numbers(1_001, 7).mapToDouble(n -> 1e12 + n).stats();

    assertThat(stats.count()).isEqualTo(1_001);
    assertThat(stats.mean()).isCloseTo(1e12 + 500, within(1e-3));
    assertThat(stats.popVariance()).isCloseTo(83_500, within(1e-1));
    assertThat(stats.copy().merge(stats).sampleVariance())
        .isCloseTo(83_500 * 2_002 / 2_001.0, within(1e-1));
    assertThat(List.of(stats.min(), stats.max())).containsExactly(1e12, 1e12 + 1_000);
  }

  @Test
  void aHistogramsLastBucketHoldsItsUpperEdge() {
    JavaDoubleRDD values = sc.parallelizeDoubles(List.of(-1.0, -0.0, 1.0, 2.0, 3.0, 4.0, 5.0), 3);

    assertThat(
            values
                .union(sc.parallelizeDoubles(List.of(Double.NaN)))
                .histogram(new double[] {0, 2, 4}))
        .containsExactly(2, 3);
    assertThat(values.histogram(2)._1()).containsExactly(-1, 2, 5);
    assertThat(values.histogram(2)._2()).containsExactly(3, 4);
    assertThat(sc.parallelizeDoubles(List.of(2.0, 2.0)).histogram(5)._2()).containsExactly(2);
  }

  @Test
  void distinctCountsAreWithinTheirAccuracy() {
    JavaRDD<Long> values = numbers(100_000, 4).map(n -> n % 50_000 * 0x1_0000_0001L);

    assertThat(values.countApproxDistinct(0.01)).isCloseTo(50_000, within(1_500L));
    assertThat(
            numbers(300, 4)
                .mapToPair(n -> pair(n % 3, n % 30))
                .countApproxDistinctByKey(0.01)
                .values()
                .collect())
        .containsExactly(10L, 10L, 10L);
  }

  @Test
  void anApproximateActionAnswersInTimeAndItsJobRunsOn() {
    restart("local[16]");
    JavaRDD<Integer> half = gated(8_000, 4, 2).map(n -> n % 10);
    PartialResult<BoundedDouble> count = half.countApprox(0);
    assertThat(count.isInitialValueFinal()).isFalse();
    assertThat(count.initialValue().low()).isLessThanOrEqualTo(8_000);
    assertThat(count.initialValue().high()).isGreaterThanOrEqualTo(8_000);
    PartialResult<BoundedDouble> sum = half.mapToDouble(n -> n).sumApprox(0);
    PartialResult<Map<Integer, BoundedDouble>> counts = half.countByValueApprox(0);
    gate.countDown();

    assertThat(count.getFinalValue()).isEqualTo(new BoundedDouble(8_000, 1, 8_000, 8_000));
    assertThat(sum.getFinalValue().mean()).isCloseTo(36_000, within(1e-6));
    assertThat(counts.getFinalValue().get(3).mean()).isEqualTo(800);
    assertThat(half.mapToDouble(n -> n).meanApprox(600_000).isInitialValueFinal()).isTrue();
  }

  @Test
  void anAsynchronousActionReturnsBeforeItsJobEnds() throws Exception {
    JavaFutureAction<List<Integer>> taken = gated(9, 9, 0).takeAsync(3);

    assertThat(taken.isDone()).isFalse();
    assertThat(taken.jobIds()).hasSize(1);
    gate.countDown();
    assertThat(taken.get()).containsExactly(0, 1, 2);
    assertThat(taken.jobIds()).hasSize(2);
    assertThat(taken.cancel(true)).isFalse();
  }

  @Test
  void cancellingAFutureCancelsItsJob() {
    sc.setInterruptOnCancel(true);
    JavaFutureAction<Long> count = gated(2, 2, 0).countAsync();

    assertThat(count.cancel(true)).isTrue();
    assertThatThrownBy(count::get).isInstanceOf(CancellationException.class);
    await(
        () ->
            sc.statusTracker().getJobInfo(count.jobIds().get(0)).status()
                == JobExecutionStatus.FAILED);
  }

  @Test
  void groupsAndTagsCancelOnlyTheirOwnJobs() throws Exception {
    restart("local[4]");
    JavaRDD<Integer> waiting = gated(1, 1, 0);
    sc.setJobGroup("reports", "a report", true);
    JavaFutureAction<Long> grouped = waiting.countAsync();
    sc.clearJobGroup();
    sc.addJobTag("slow");
    JavaFutureAction<Long> tagged = waiting.countAsync();
    sc.clearJobTags();
    JavaFutureAction<Long> other = waiting.countAsync();
    await(() -> sc.statusTracker().getActiveJobIds().length == 3);

    sc.cancelJobGroup("reports");
    sc.cancelJobsWithTag("slow", "it is late");

    assertThatThrownBy(grouped::get)
        .hasCauseInstanceOf(SparkException.class)
        .hasMessageContaining("cancelled job group reports");
    assertThatThrownBy(tagged::get).hasMessageContaining("it is late");
    assertThat(sc.statusTracker().getJobIdsForGroup("reports"))
        .containsExactly(grouped.jobIds().get(0));
    gate.countDown();
    assertThat(other.get()).isEqualTo(1);
  }

  @Test
  void aFailedFutureHoldsASparkException() {
    assertThatThrownBy(numbers(1, 1).map(n -> 1 / n).collectAsync()::get)
        .isInstanceOf(ExecutionException.class)
        .hasCauseInstanceOf(SparkException.class)
        .hasRootCauseInstanceOf(ArithmeticException.class);
  }
}
