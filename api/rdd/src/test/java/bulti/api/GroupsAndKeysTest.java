package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.apache.spark.util.LongAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Which objects a program meets in the operators that work by key. */
class GroupsAndKeysTest extends LocalJobs {
  private static final int ROWS = 6000;

  private static final class Sharded implements Serializable {
    private static final long serialVersionUID = 1;
    final int id;
    final transient int shard;

    Sharded(int id) {
      this.id = id;
      this.shard = id % 4;
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Sharded that && id == that.id;
    }

    @Override
    public int hashCode() {
      return id;
    }
  }

  private static final class ByShard extends Partitioner {
    private static final long serialVersionUID = 1;

    @Override
    public int numPartitions() {
      return 4;
    }

    @Override
    public int getPartition(Object key) {
      return ((Sharded) key).shard;
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"spark.app.name=java", KRYO})
  void aGroupPastTheBudgetIsOneCollectionWhereverItGoes(String serializer, @TempDir Path folder) {
    restart("local[2]", TINY_BUDGET, serializer);
    sc.setCheckpointDir(folder.resolve("checkpoints").toString());
    JavaRDD<Iterable<Long>> groups =
        numbers(ROWS, 2).map(n -> 1000L + n).groupBy(n -> 0, 1).values();
    CollectionAccumulator<Iterable<Long>> accumulated = sc.sc().collectionAccumulator();
    groups.foreach(accumulated::add);
    groups.saveAsObjectFile(folder + "/objects");
    JavaRDD<Iterable<Long>> checkpointed = groups.map(group -> group);
    checkpointed.checkpoint();
    checkpointed.count();
    var broadcast = sc.broadcast(groups.first());

    for (JavaRDD<Iterable<Long>> moved :
        List.of(
            groups,
            groups.repartition(2),
            groups.glom().map(all -> all.get(0)),
            groups.map(group -> group).cache(),
            groups.map(group -> group).persist(StorageLevel.MEMORY_AND_DISK_SER()),
            checkpointed,
            sc.<Iterable<Long>>objectFile(folder + "/objects"),
            sc.parallelize(accumulated.value()),
            numbers(1, 1).map(n -> broadcast.value()))) {
      assertThat(moved.map(GroupsAndKeysTest::objectsInTwoPasses).collect()).containsExactly(ROWS);
    }
  }

  @Test
  void theRowsOfAJoinShareTheirValues() {
    restart("local[2]", TINY_BUDGET);
    JavaPairRDD<Integer, long[]> many = numbers(ROWS, 2).mapToPair(n -> pair(0, new long[1]));
    JavaPairRDD<Integer, Integer> three = numbers(3, 1).keyBy(n -> 0);

    assertThat(three.join(many).map(row -> ++row._2()._2()[0]).countByValue())
        .isEqualTo(Map.of(1L, (long) ROWS, 2L, (long) ROWS, 3L, (long) ROWS));
  }

  @Test
  void aPartitionerIsGivenTheKeyThatTheProgramMade() {
    Partitioner byShard = new ByShard();
    JavaPairRDD<Sharded, Integer> rows = numbers(100, 2).keyBy(Sharded::new);

    assertThat(rows.reduceByKey(byShard, Integer::sum).join(rows.partitionBy(byShard)).count())
        .isEqualTo(100);
  }

  @Test
  void withoutAShuffleTheProgramGetsItsOwnKeysBack() {
    JavaPairRDD<Sharded, Integer> rows =
        placed(20).mapPartitionsToPair(all -> keyed(list(() -> all)), true);

    for (JavaRDD<Sharded> keys :
        List.of(
            rows.reduceByKey(Integer::sum).keys(),
            rows.groupByKey().keys(),
            rows.cogroup(rows).keys())) {
      assertThat(keys.map(key -> key.shard).collect()).containsExactlyInAnyOrder(0, 1, 2, 3);
    }
  }

  @Test
  void withoutAShuffleKeysNeedNotBeSerializable() {
    record Parity(int of) {}
    JavaPairRDD<Integer, Parity> rows = placed(20).mapValues(n -> new Parity(n % 2));

    assertThat(rows.distinct().count()).isEqualTo(2);
  }

  @Test
  void aValueObjectMayBeFilledAnewForEachRecord() {
    JavaPairRDD<Integer, long[]> rows =
        numbers(1, 1)
            .flatMapToPair(
                ignored -> {
                  long[] reused = new long[1];
                  return IntStream.of(1, 2, 9, 8, 3, 4)
                      .mapToObj(
                          n -> {
                            reused[0] = n;
                            return pair(n % 2, reused);
                          })
                      .iterator();
                });

    assertThat(firsts(rows.reduceByKey((a, b) -> new long[] {a[0] + b[0]})))
        .isEqualTo(Map.of(0, 14L, 1, 13L));
    assertThat(firsts(rows.reduceByKey((a, b) -> a[0] > b[0] ? a : b)))
        .isEqualTo(Map.of(0, 8L, 1, 9L));
    assertThat(firsts(rows.foldByKey(new long[1], (a, b) -> a[0] > b[0] ? a : b)))
        .isEqualTo(Map.of(0, 8L, 1, 9L));
  }

  @Test
  void addingInPlaceLeavesTheCacheAsItWas() {
    JavaPairRDD<Integer, long[]> ones = numbers(10, 1).mapToPair(n -> pair(0, new long[] {1}));
    ones.cache();
    for (int action = 0; action < 2; action++) {
      JavaPairRDD<Integer, long[]> sums =
          ones.reduceByKey(
              (a, b) -> {
                a[0] += b[0];
                return a;
              });
      assertThat(firsts(sums)).isEqualTo(Map.of(0, 10L));
    }
  }

  @Test
  void aTaskCombinesInTheMemoryOfIdleSlots() {
    restart("local[8]", "spark.bulti.memory.budget=8m");
    LongAccumulator started = sc.sc().longAccumulator();
    numbers(300, 1)
        .keyBy(n -> n % 30)
        .combineByKey(
            n -> {
              started.add(1);
              return new byte[100_000];
            },
            (bins, n) -> bins,
            (first, second) -> first)
        .count();

    assertThat(started.value()).isEqualTo(30);
  }

  /** One partition that has a partitioner, so that nothing after it shuffles. */
  private JavaPairRDD<Integer, Integer> placed(int count) {
    return numbers(count, 1).keyBy(n -> 0).partitionBy(new HashPartitioner(1));
  }

  private static Iterator<Tuple2<Sharded, Integer>> keyed(List<Tuple2<Integer, Integer>> pairs) {
    return pairs.stream().map(each -> pair(new Sharded(each._2() % 4), 1)).iterator();
  }

  private static Map<Integer, Long> firsts(JavaPairRDD<Integer, long[]> pairs) {
    return pairs.mapValues(array -> array[0]).collectAsMap();
  }

  private static int objectsInTwoPasses(Iterable<Long> group) {
    Set<Object> objects = Collections.newSetFromMap(new IdentityHashMap<>());
    objects.addAll((Collection<Long>) group);
    group.forEach(objects::add);
    return objects.size();
  }
}
