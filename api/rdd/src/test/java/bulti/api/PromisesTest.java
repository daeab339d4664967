package bulti.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.esotericsoftware.kryo.Kryo;
import com.esotericsoftware.kryo.io.Input;
import com.esotericsoftware.kryo.io.Output;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.serializer.KryoRegistrator;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.CollectionAccumulator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import scala.Tuple2;

/** What speed may never change. */
class PromisesTest extends LocalJobs {
  @Test
  void keysMatchByEqualsAndNotByTheirBytes() {
    List<Object> keys = List.of(new Awkward.Caseless("Ash"), new Awkward.Caseless("aSH"), 1, 1L);

    Map<Object, Long> counts = sc.parallelize(keys, 4).countByValue();

    assertThat(counts).isEqualTo(Map.of(new Awkward.Caseless("ash"), 2L, 1, 1L, 1L, 1L));
  }

  @Test
  void keysArePlacedByTheirHashCode() {
    List<Object> keys =
        Arrays.asList("a", "불티", -7, 1L << 40, 2.5, pair("a", 1), List.of(1, 2), null);

    List<List<Object>> layout =
        sc.parallelize(keys, 2)
            .keyBy(key -> key)
            .partitionBy(new HashPartitioner(5))
            .keys()
            .glom()
            .collect();

    for (Object key : keys) {
      assertThat(layout.get(Math.floorMod(Objects.hashCode(key), 5))).contains(key);
    }
  }

  @Test
  void withinATupleOneEqualsOneLong() {
    List<Tuple2<Object, String>> keys =
        List.of(pair(1, "a"), pair(1L, "a"), pair(1.0, "a"), pair(2L, "a"));

    assertThat(sc.parallelize(keys, 3).countByValue().values()).containsExactlyInAnyOrder(3L, 1L);
    assertThat(sc.parallelize(keys, 3).groupBy(key -> key).count()).isEqualTo(2);
  }

  @Test
  void stringsSortByUtf16UnitAndKeepLoneSurrogates() {
    List<String> sorted =
        List.of(
            "",
            "\0",
            "a",
            "a\0",
            "é",
            "\ud7ff",
            "\ud800",
            "\ud83d\udd25",
            "\udc00x",
            "\ue000",
            "\uffff");
    List<String> shuffled = new ArrayList<>(sorted);
    Collections.shuffle(shuffled, new Random(1));

    assertThat(sc.parallelize(shuffled, 3).sortBy(text -> text, true, 2).collect())
        .isEqualTo(sorted);
  }

  @Test
  void nullNanAndNegativeZeroAreKeysAndValues() {
    List<Double> edges = Arrays.asList(null, Double.NaN, 0.0, -0.0);
    JavaPairRDD<Double, Double> twice =
        sc.parallelize(edges, 2).union(sc.parallelize(edges, 3)).keyBy(edge -> edge);

    Map<Double, List<Double>> groups = twice.groupByKey().mapValues(LocalJobs::list).collectAsMap();

    assertThat(groups).hasSize(4);
    edges.forEach(edge -> assertThat(groups.get(edge)).isEqualTo(Arrays.asList(edge, edge)));
    assertThat(twice.reduceByKey((first, second) -> null).values().collect())
        .hasSize(4)
        .containsOnlyNulls();
    assertThat(twice.filter(each -> each._1() != null).sortByKey().keys().collect())
        .isEqualTo(List.of(-0.0, -0.0, 0.0, 0.0, Double.NaN, Double.NaN));
  }

  @Test
  void aTypeThatChangesLateIsStillRight() {
    JavaPairRDD<Object, Number> pairs =
        numbers(20_000, 1)
            .mapToPair(n -> n < 19_990 ? pair(n % 10, 1) : pair(n % 2 == 0 ? 0 : "late", 0.5));

    Map<Object, Number> sums =
        pairs
            .reduceByKey(
                (left, right) -> {
                  if (left instanceof Integer one && right instanceof Integer other) {
                    return one + other;
                  }
                  return left.doubleValue() + right.doubleValue();
                })
            .collectAsMap();

    assertThat(sums)
        .hasSize(11)
        .containsEntry(0, 2001.5)
        .containsEntry(1, 1999)
        .containsEntry("late", 2.5);
  }

  static class Node implements Serializable {
    transient String scratch = "scratch";
    Node self = this;
    final List<String> first = new ArrayList<>(List.of("shared"));
    final List<String> second = first;
    final Object unit = Unit.INSTANCE;
  }

  static final class Stamped extends Node {
    transient int stamp = 41;

    private void writeObject(ObjectOutputStream out) throws IOException {
      out.defaultWriteObject();
      out.writeInt(stamp + 1);
    }

    private void readObject(ObjectInputStream in) throws IOException, ClassNotFoundException {
      in.defaultReadObject();
      stamp = in.readInt();
    }
  }

  static final class Unit implements Serializable {
    static final Unit INSTANCE = new Unit();

    private Object readResolve() {
      return INSTANCE;
    }
  }

  @Test
  void aRecordArrivesAsJavaSerializationWouldDeliverIt() {
    JavaRDD<Node> nodes = numbers(2, 1).map(n -> n == 0 ? new Node() : new Stamped());
    List<String> expected = List.of("null true true true", "null true true true 42");

    assertThat(nodes.collect().stream().map(PromisesTest::inspect)).isEqualTo(expected);
    assertThat(nodes.repartition(1).map(PromisesTest::inspect).collect()).isEqualTo(expected);
    assertThat(
            nodes
                .groupBy(node -> 0)
                .flatMap(group -> group._2().iterator())
                .map(PromisesTest::inspect)
                .collect())
        .isEqualTo(expected);
    assertThat(nodes.persist(StorageLevel.MEMORY_ONLY_SER()).map(PromisesTest::inspect).collect())
        .isEqualTo(expected);
  }

  private static String inspect(Node node) {
    return node.scratch
        + " "
        + (node.self == node)
        + " "
        + (node.first == node.second)
        + " "
        + (node.unit == Unit.INSTANCE)
        + (node instanceof Stamped stamped ? " " + stamped.stamp : "");
  }

  static final class Plain implements Comparable<Plain> {
    final int number;
    final boolean registered;

    Plain(int number, boolean registered) {
      this.number = number;
      this.registered = registered;
    }

    @Override
    public int compareTo(Plain other) {
      return Integer.compare(number, other.number);
    }

    @Override
    public boolean equals(Object other) {
      return other instanceof Plain that && number == that.number;
    }

    @Override
    public int hashCode() {
      return number;
    }
  }

  public static final class Registrator implements KryoRegistrator {
    @Override
    public void registerClasses(Kryo kryo) {
      kryo.register(
          Plain.class,
          new com.esotericsoftware.kryo.Serializer<Plain>() {
            @Override
            public void write(Kryo writer, Output out, Plain plain) {
              out.writeInt(plain.number);
            }

            @Override
            public Plain read(Kryo reader, Input in, Class<Plain> type) {
              return new Plain(in.readInt(), true);
            }
          });
    }
  }

  @Test
  void withKryoClassesNeedNotBeSerializableAndRegistratorsRun() {
    restart("local[2]", KRYO, "spark.kryo.registrator=" + Registrator.class.getName());
    JavaRDD<Plain> plain =
        sc.parallelize(Stream.of(3, 1, 2, 1).map(n -> new Plain(n, false)).toList(), 2);
    JavaPairRDD<Plain, Plain> pairs = plain.keyBy(each -> each);

    assertThat(pairs.sortByKey().keys().collect())
        .allMatch(each -> each.registered)
        .extracting(each -> each.number)
        .containsExactly(1, 1, 2, 3);
    assertThat(
            pairs
                .foldByKey(
                    new Plain(0, false), (sum, next) -> new Plain(sum.number + next.number, false))
                .lookup(new Plain(1, false)))
        .containsExactly(new Plain(2, false));
    assertThat(pairs.fullOuterJoin(pairs).map(each -> each._2()._1()).collect())
        .hasSize(6)
        .allMatch(each -> each.get().registered);
    assertThat(pairs.groupByKey().values().collect()).flatMap(LocalJobs::list).hasSize(4);
    Broadcast<Map<Plain, Long>> counts = sc.broadcast(plain.countByValue());
    assertThat(plain.map(each -> counts.value().get(each)).collect())
        .containsExactly(1L, 2L, 1L, 2L);
  }

  @Test
  void requiredKryoRegistrationAsksOnlyForTheUsersClasses() {
    restart("local[2]", KRYO, "spark.kryo.registrationRequired=true");
    JavaRDD<Integer> numbers = numbers(100, 4);
    JavaPairRDD<Integer, Integer> pairs = numbers.keyBy(n -> n % 3);

    assertThat(numbers.sortBy(n -> -n, true, 3).first()).isEqualTo(99);
    assertThat(numbers.mapToDouble(n -> n).mean()).isEqualTo(49.5);
    assertThat(numbers.countApproxDistinct(0.001)).isEqualTo(100);
    assertThat(numbers.glom().collect()).hasSize(4);
    assertThat(pairs.cogroup(pairs).collect()).hasSize(3);
    assertThat(pairs.fullOuterJoin(pairs).take(1)).hasSize(1);
    assertThat(sc.parallelize(List.of(pairs.countByKey())).first()).containsEntry(0, 34L);
  }

  @Test
  void functionsAreCalledOncePerRecordInOrder() {
    CollectionAccumulator<String> calls = sc.sc().collectionAccumulator();

    numbers(3, 1)
        .map(
            n -> {
              calls.add("map " + n);
              return n;
            })
        .filter(
            n -> {
              calls.add("filter " + n);
              return n != 1;
            })
        .foreach(n -> calls.add("foreach " + n));

    assertThat(calls.value())
        .containsExactly(
            "map 0",
            "filter 0",
            "foreach 0",
            "map 1",
            "filter 1",
            "map 2",
            "filter 2",
            "foreach 2");
  }

  @Test
  void takeEndsAnEndlessFlatMap() {
    JavaRDD<Integer> endless =
        numbers(2, 1).flatMap(n -> Stream.iterate(0, next -> next + 1).iterator());

    assertThat(endless.take(3)).containsExactly(0, 1, 2);
    assertThat(
            endless
                .union(endless)
                .coalesce(1)
                .sample(false, 1)
                .mapPartitions(all -> all)
                .zipWithUniqueId()
                .values()
                .take(3))
        .containsExactly(0L, 1L, 2L);
    assertThat(endless.cartesian(endless).values().take(2)).containsExactly(0, 1);
    assertThat(endless.pipe("cat").take(2)).containsExactly("0", "1");
  }

  @Test
  void aReusedObjectIsConsumedBeforeTheNextCall() {
    int[] cell = new int[1];
    JavaRDD<int[]> reused =
        numbers(50, 2)
            .map(
                n -> {
                  cell[0] = n;
                  return cell;
                });
    Comparator<int[]> order = (Comparator<int[]> & Serializable) Arrays::compare;
    JavaPairRDD<int[], int[]> pairs = reused.keyBy(each -> each);

    assertThat(firsts(reused.collect())).isEqualTo(range(50));
    assertThat(firsts(reused.repartition(3).collect())).hasSameElementsAs(range(50));
    assertThat(firsts(reused.distinct().collect())).hasSameElementsAs(range(50));
    assertThat(firsts(reused.takeSample(false, 50))).hasSameElementsAs(range(50));
    assertThat(firsts(reused.takeOrdered(3, order))).containsExactly(0, 1, 2);
    assertThat(firsts(pairs.sortByKey(order, true, 3).values().collect())).isEqualTo(range(50));
    assertThat(firsts(pairs.groupByKey().flatMap(group -> group._2().iterator()).collect()))
        .hasSameElementsAs(range(50));
    assertThat(firsts(pairs.reduceByKeyLocally((left, right) -> left).values()))
        .hasSameElementsAs(range(50));
  }

  private static List<Integer> firsts(Collection<int[]> cells) {
    return cells.stream().map(cell -> cell[0]).toList();
  }

  @Test
  void eachTaskGetsItsOwnCopyOfAFunction() {
    int[] calls = {0};

    assertThat(numbers(6, 3).map(n -> ++calls[0]).collect()).containsExactly(1, 2, 1, 2, 1, 2);
    assertThat(calls[0]).isZero();
  }

  @Test
  void eachKeyGetsItsOwnZero() {
    List<Integer> zero = new ArrayList<>();

    Map<Integer, List<Integer>> lists =
        numbers(6, 2)
            .keyBy(n -> n % 2)
            .aggregateByKey(
                zero,
                (list, n) -> {
                  list.add(n);
                  return list;
                },
                (list, more) -> {
                  list.addAll(more);
                  return list;
                })
            .collectAsMap();

    assertThat(lists).isEqualTo(Map.of(0, List.of(0, 2, 4), 1, List.of(1, 3, 5)));
    assertThat(zero).isEmpty();
  }

  @Test
  void aGroupIsASerializableCollectionThatStaysValid() {
    JavaRDD<Iterable<Integer>> groups = numbers(6, 2).groupBy(n -> n % 3, 1).sortByKey().values();
    JavaRDD<Iterable<Integer>> direct = numbers(6, 2).groupBy(n -> n % 3, 1).values();
    List<String> expected = List.of("[0, 3]", "[1, 4]", "[2, 5]");

    assertThat(
            direct
                .map(group -> group instanceof Collection && group instanceof Serializable)
                .collect())
        .containsOnly(true);
    assertThat(direct.glom().flatMap(List::iterator).map(Object::toString).collect())
        .hasSameElementsAs(expected);
    assertThat(groups.collect().stream().map(Object::toString)).isEqualTo(expected);
    assertThat(direct.cache().count()).isEqualTo(3);
    assertThat(direct.map(Object::toString).collect()).hasSameElementsAs(expected);
  }

  @Test
  void aSpilledGroupStaysValidWhenCachedShuffledOrCollected() {
    restart("local[2]", TINY_BUDGET);
    JavaRDD<Iterable<String>> groups =
        numbers(30_000, 2)
            .map(n -> "value number " + n)
            .groupBy(text -> text.length() % 2)
            .values();

    assertThat(groups.persist(StorageLevel.MEMORY_AND_DISK()).count()).isEqualTo(2);
    assertThat(groups.map(group -> list(group).size()).reduce(Integer::sum)).isEqualTo(30_000);
    assertThat(groups.repartition(3).collect().stream().mapToInt(group -> list(group).size()).sum())
        .isEqualTo(30_000);
  }

  @Test
  void partitionCountsAndPartitionersAreSparks() {
    JavaPairRDD<Integer, Integer> loose = numbers(20, 3).keyBy(n -> n);
    Partitioner four = new HashPartitioner(4);
    JavaPairRDD<Integer, Integer> placed = loose.partitionBy(four);

    assertThat(loose.reduceByKey(Integer::sum).partitioner().get())
        .isEqualTo(new HashPartitioner(3));
    assertThat(
            Stream.of(
                placed.mapValues(n -> n),
                placed.filter(each -> true),
                placed.distinct(),
                placed.union(placed),
                placed.subtractByKey(loose),
                placed.join(numbers(9, 39).keyBy(n -> n))))
        .allSatisfy(rdd -> assertThat(rdd.partitioner().get()).isEqualTo(four));
    assertThat(placed.join(numbers(9, 40).keyBy(n -> n)).getNumPartitions()).isEqualTo(40);
    assertThat(
            Stream.of(
                placed.mapToPair(each -> each),
                placed.coalesce(2),
                placed.union(loose),
                placed.subtract(loose)))
        .noneMatch(rdd -> rdd.partitioner().isPresent());
    assertThat(placed.union(loose).getNumPartitions()).isEqualTo(7);

    restart("local[2]", "spark.default.parallelism=6");
    assertThat(numbers(20, 3).groupBy(n -> n).getNumPartitions()).isEqualTo(6);
  }

  @Test
  void partFilesHaveSparksNames(@TempDir Path folder) {
    numbers(1, 2).saveAsTextFile(folder.resolve("out").toString());

    assertThat(folder.resolve("out").toFile().list((parent, name) -> !name.startsWith(".")))
        .containsExactlyInAnyOrder("_SUCCESS", "part-00000", "part-00001");
  }

  @Test
  void aSeededSampleRepeats() {
    List<Integer> sample = numbers(1_000, 4).sample(false, 0.1, 7).collect();
    restart("local[1]");

    assertThat(numbers(1_000, 4).sample(false, 0.1, 7).collect()).isEqualTo(sample);
    assertThat(numbers(1_000, 4).sample(false, 0.1, 8).collect()).isNotEqualTo(sample);
  }
}
