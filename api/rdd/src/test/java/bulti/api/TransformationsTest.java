package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapred.FileSplit;
import org.apache.hadoop.mapred.TextInputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaHadoopRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.rdd.JdbcRDD;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.collection.immutable.Seq;

class TransformationsTest extends LocalJobs {
  private static <T> List<Integer> sizes(JavaRDDLike<T, ?> rdd) {
    return rdd.glom().map(List::size).collect();
  }

  @Test
  void parallelizeCutsEvenSlicesOfACopy() {
    List<Integer> given = new ArrayList<>(range(5));
    JavaRDD<Integer> numbers = sc.parallelize(given, 3);
    given.clear();

    assertThat(numbers.glom().collect()).hasToString("[[0], [1, 2], [3, 4]]");
  }

  @Test
  void repartitionIsEvenAndRepeats() {
    JavaRDD<Integer> numbers = numbers(1_000, 2);

    assertThat(sizes(numbers.repartition(5))).containsOnly(200);
    assertThat(numbers.repartition(7).glom().collect())
        .isEqualTo(numbers.repartition(7).glom().collect());
  }

  @Test
  void rangesAreEvenWhereOnePartitionHoldsMostKeys() {
    JavaRDD<Integer> lopsided = numbers(40_000, 1).union(numbers(600, 600));

    assertThat(sizes(lopsided.sortBy(n -> n, true, 4)))
        .hasSize(4)
        .allSatisfy(size -> assertThat(size).isCloseTo(10_150, within(2_500)));
  }

  @Test
  void sortsAreStableInBothDirections() {
    JavaPairRDD<Integer, Integer> pairs = numbers(6, 2).keyBy(n -> n % 2);

    assertThat(pairs.sortByKey().values().collect()).containsExactly(0, 2, 4, 1, 3, 5);
    assertThat(pairs.sortByKey(false).values().collect()).containsExactly(1, 3, 5, 0, 2, 4);
    assertThat(pairs.sortByKey(Comparator.reverseOrder()).values().collect())
        .containsExactly(1, 3, 5, 0, 2, 4);
    assertThat(pairs.sortByKey(Comparator.reverseOrder(), false).values().collect())
        .containsExactly(0, 2, 4, 1, 3, 5);
  }

  @Test
  void sortingAgainInAnotherOrderShufflesEvenIfTheBoundsAreEqual() {
    JavaPairRDD<Integer, Integer> sorted = numbers(3, 1).keyBy(n -> n).sortByKey(true, 2);

    assertThat(sorted.sortByKey(Comparator.reverseOrder(), true, 2).keys().collect())
        .containsExactly(2, 1, 0);
  }

  @Test
  void filterByRangeReadsOnlyThePartitionsInTheRange() {
    JavaPairRDD<Integer, Integer> pairs = numbers(100, 2).keyBy(n -> n);
    JavaPairRDD<Integer, Integer> some = pairs.sortByKey(false, 10).filterByRange(28, 31);

    assertThat(some.keys().collect()).containsExactly(31, 30, 29, 28);
    assertThat(some.getNumPartitions()).isEqualTo(2);
    assertThat(
            pairs
                .sortByKey(true, 10)
                .filterByRange(Comparator.reverseOrder(), 31, 28)
                .keys()
                .collect())
        .containsExactly(28, 29, 30, 31);
  }

  @Test
  void operatorsOnPartitionedDataNeedNoShuffle() {
    JavaPairRDD<Integer, Integer> placed =
        numbers(20, 2).keyBy(n -> n % 5).partitionBy(new HashPartitioner(3));
    JavaPairRDD<Integer, Integer> result =
        placed.union(placed).distinct().subtract(placed.filter(each -> each._2() > 4));

    assertThat(result.values().collect()).containsExactlyInAnyOrder(0, 1, 2, 3, 4);
    assertThat(result.toDebugString()).containsOnlyOnce("+-(");
    assertThat(placed.join(placed.reduceByKey(Integer::sum)).toDebugString())
        .containsOnlyOnce("+-(");
  }

  @Test
  void zipsNumberRecordsAcrossPartitions() {
    JavaRDD<Integer> odd = numbers(8, 3).filter(n -> n % 2 == 1);

    assertThat(odd.zipWithIndex().collect()).hasToString("[(1,0), (3,1), (5,2), (7,3)]");
    assertThat(odd.zipWithUniqueId().collect()).hasToString("[(1,0), (3,1), (5,2), (7,5)]");
    assertThat(
            odd.zipPartitions(
                    numbers(3, 3), (left, right) -> List.of(left.next() * right.next()).iterator())
                .collect())
        .containsExactly(0, 3, 10);
  }

  @Test
  void zipWithIndexCountsWithoutCallingAMap() {
    LongAccumulator calls = sc.sc().longAccumulator();

    assertThat(
            numbers(9, 3)
                .map(
                    n -> {
                      calls.add(1);
                      return n;
                    })
                .zipWithIndex()
                .values()
                .collect())
        .isSorted()
        .endsWith(8L);
    assertThat(calls.value()).isEqualTo(9);
  }

  @Test
  void cartesianHasAPartitionForEachPairOfPartitions() {
    assertThat(numbers(2, 1).cartesian(numbers(3, 2)).glom().collect())
        .hasToString("[[(0,0), (1,0)], [(0,1), (0,2), (1,1), (1,2)]]");
  }

  @Test
  void sequencesOfEachKindOfRddCanBeUnited() throws Exception {
    Map<Class<?>, JavaRDDLike<?, ?>> kinds =
        Map.of(
            JavaRDD.class,
            numbers(2, 1),
            JavaPairRDD.class,
            numbers(2, 1).keyBy(n -> n),
            JavaDoubleRDD.class,
            numbers(2, 1).mapToDouble(n -> n));
    List<Long> counts = new ArrayList<>();
    for (Method method : JavaSparkContext.class.getMethods()) {
      if (method.getName().equals("union") && method.getParameterTypes()[0] == Seq.class) {
        Seq<?> twice =
            ScalaValues.sequence(Collections.nCopies(2, kinds.get(method.getReturnType())));
        counts.add(((JavaRDDLike<?, ?>) method.invoke(sc, twice)).count());
      }
    }

    assertThat(counts).containsExactly(4L, 4L, 4L);
  }

  @Test
  void samplesHaveTheirFractionAndSplitsShareEveryRecordOut() {
    JavaRDD<Integer> numbers = numbers(20_000, 4);
    JavaRDD<Integer>[] parts = numbers.randomSplit(new double[] {0.7, 0.2, 0.1}, 5);

    assertThat(numbers.sample(false, 0.25, 1).count()).isCloseTo(5_000, within(250L));
    assertThat(numbers.sample(true, 2.5, 1).count()).isCloseTo(50_000, within(900L));
    assertThat(parts[1].count()).isCloseTo(4_000, within(250L));
    assertThat(sc.union(parts).sortBy(n -> n, true, 1).collect()).isEqualTo(range(20_000));
  }

  @Test
  void takeSampleFavoursNoRecord() {
    JavaRDD<Integer> uneven = numbers(2, 1).union(numbers(10, 2).filter(n -> n > 1));
    int[] picked = new int[10];
    for (int seed = 0; seed < 300; seed++) {
      List<Integer> sample = uneven.takeSample(false, 3, seed);
      assertThat(sample).hasSize(3).doesNotHaveDuplicates();
      sample.forEach(n -> picked[n]++);
    }

    assertThat(IntStream.of(picked))
        .allSatisfy(times -> assertThat(times).isCloseTo(90, within(30)));
    assertThat(uneven.takeSample(true, 25, 1)).hasSize(25);
  }

  @Test
  void exactSamplesByKeyHaveExactSizes() {
    JavaPairRDD<Integer, Integer> pairs = numbers(303, 7).keyBy(n -> n % 3);

    assertThat(
            pairs
                .sampleByKeyExact(false, Map.of(0, 0.5, 1, 1.0, 2, 0.0), 1)
                .distinct()
                .countByKey())
        .isEqualTo(Map.of(0, 51L, 1, 101L));
    assertThat(pairs.sampleByKeyExact(true, Map.of(0, 0.001, 1, 3.0, 2, 0.5), 1).countByKey())
        .isEqualTo(Map.of(0, 1L, 1, 303L, 2, 51L));
    assertThatThrownBy(() -> pairs.sampleByKey(false, Map.of(0, 1.0, 1, 1.0)).count())
        .hasMessageContaining("key not found: 2");
  }

  @Test
  void pipeStreamsMoreThanAnyBufferHolds() {
    assertThat(numbers(100_000, 2).pipe("cat").map(Integer::valueOf).collect())
        .isEqualTo(range(100_000));
    assertThat(numbers(100_000, 1).pipe("head -n 2").collect()).containsExactly("0", "1");
    assertThat(
            sc.parallelize(List.of("불티"), 1)
                .pipe(List.of("sh", "-c", "sed s/^/$MARK/"), Map.of("MARK", "x"))
                .collect())
        .containsExactly("x불티");
  }

  @Test
  void aPipeInItsOwnFolderSeesTheCurrentFilesAndLeavesNothing() {
    List<String> lines =
        numbers(0, 1)
            .pipe(List.of("sh", "-c", "pwd; ls pom.xml; touch left"), Map.of(), true, 16)
            .collect();

    assertThat(lines.get(1)).isEqualTo("pom.xml");
    assertThat(Path.of(lines.get(0))).doesNotExist();
    assertThat(Path.of("pom.xml")).exists();
  }

  @Test
  void aPipeFailsWithItsProcessOrItsInput() {
    assertThatThrownBy(() -> numbers(1, 1).pipe(List.of("sh", "-c", "exit 3")).count())
        .hasMessageContaining("exited with status 3");
    assertThatThrownBy(() -> numbers(1, 1).map(n -> 1 / n).pipe("cat").count())
        .hasCauseInstanceOf(ArithmeticException.class);
  }

  @Test
  void aFunctionCanSeeItsInputSplit(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("a.txt"), "one\n");
    Files.writeString(folder.resolve("b.txt"), "two\n");
    JavaHadoopRDD<LongWritable, Text> lines =
        (JavaHadoopRDD<LongWritable, Text>)
            sc.hadoopFile(
                folder.toString(), TextInputFormat.class, LongWritable.class, Text.class, 1);

    JavaRDD<String> named =
        lines.mapPartitionsWithInputSplit(
            (split, records) ->
                List.of(((FileSplit) split).getPath().getName() + " " + records.next()._2())
                    .iterator(),
            false);

    assertThat(named.collect()).containsExactlyInAnyOrder("a.txt one", "b.txt two");
  }

  @Test
  void aQueryIsReadInRangesOfItsKey() throws Exception {
    String url = "jdbc:h2:mem:ranges";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          "create table squares as select x as id, x * x as square from system_range(1, 9)");

      JavaRDD<Object[]> rows =
          JdbcRDD.create(
              sc,
              () -> DriverManager.getConnection(url),
              "select square from squares where ? <= id and id <= ? order by id",
              2,
              8,
              3);

      assertThat(rows.map(row -> row[0]).glom().collect())
          .hasToString("[[4, 9], [16, 25], [36, 49, 64]]");
    }
  }
}
