package bulti.api;

import static bulti.api.Awkward.digest;
import static bulti.api.Awkward.text;
import static bulti.api.LocalJobs.pair;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;
import org.apache.spark.HashPartitioner;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/**
 * An operator of a random chain, on an RDD and on a plain list. Each is also given a second input.
 */
enum Link {
  MAP_VALUES(
      (rdd, other, width) -> rdd.mapValues(value -> Arrays.asList(value, 7)),
      (rows, other) ->
          rows.stream().map(row -> row(row._1(), Arrays.asList(row._2(), 7))).toList()),
  FILTER(
      (rdd, other, width) -> rdd.filter(row -> text(row).hashCode() % 3 != 0),
      (rows, other) -> rows.stream().filter(row -> text(row).hashCode() % 3 != 0).toList()),
  FLAT_MAP(
      (rdd, other, width) -> rdd.flatMapToPair(row -> repeat(row).iterator()),
      (rows, other) -> rows.stream().flatMap(row -> repeat(row).stream()).toList()),
  SWAP(
      (rdd, other, width) -> rdd.mapToPair(Tuple2::swap),
      (rows, other) -> rows.stream().map(Tuple2::swap).toList()),
  REDUCE((rdd, other, width) -> rdd.reduceByKey(Link::lesser, width), (rows, other) -> least(rows)),
  SUM(
      (rdd, other, width) ->
          loose(rdd.mapValues(value -> digest(Arrays.asList(value))).reduceByKey(Long::sum)),
      (rows, other) -> digests(rows)),
  AGGREGATE(
      (rdd, other, width) ->
          rdd.aggregateByKey(new ArrayList<Object>(), width, Link::append, Link::appendAll)
              .mapValues(list -> digest(list)),
      (rows, other) -> digests(rows)),
  GROUP(
      (rdd, other, width) -> rdd.groupByKey().mapValues(Awkward::digest),
      (rows, other) -> digests(rows)),
  SHUFFLE_GROUPS(
      (rdd, other, width) -> rdd.groupByKey(width).repartition(2).flatMapValues(Iterable::iterator),
      (rows, other) -> rows),
  COGROUP(
      (rdd, other, width) ->
          rdd.cogroup(other).mapValues(both -> 31 * digest(both._1()) + digest(both._2())),
      (rows, other) ->
          byKey(rows, other, (left, right) -> List.of(31 * digest(left) + digest(right)))),
  JOIN(
      (rdd, other, width) ->
          rdd.join(other.reduceByKey(Link::lesser)).mapValues(both -> text(both)),
      (rows, other) -> byKey(rows, least(other), Link::product)),
  LEFT_JOIN(
      (rdd, other, width) ->
          rdd.leftOuterJoin(texts(other.reduceByKey(Link::lesser)), width)
              .mapValues(both -> text(pair(both._1(), both._2().or("none")))),
      (rows, other) -> byKey(rows, least(other), (left, right) -> product(left, orNone(right)))),
  RIGHT_JOIN(
      (rdd, other, width) ->
          texts(other.reduceByKey(Link::lesser))
              .rightOuterJoin(rdd)
              .mapValues(both -> text(pair(both._1().or("none"), both._2()))),
      (rows, other) -> byKey(least(other), rows, (left, right) -> product(orNone(left), right))),
  FULL_JOIN(
      (rdd, other, width) ->
          texts(rdd)
              .fullOuterJoin(texts(other.reduceByKey(Link::lesser)))
              .mapValues(both -> text(pair(both._1().or("none"), both._2().or("none")))),
      (rows, other) ->
          byKey(rows, least(other), (left, right) -> product(orNone(left), orNone(right)))),
  SUBTRACT_BY_KEY(
      (rdd, other, width) -> rdd.subtractByKey(other.filter(Link::hasEvenKey)),
      (rows, other) ->
          byKey(
              rows,
              other.stream().filter(Link::hasEvenKey).toList(),
              (left, right) -> right.isEmpty() ? left : List.of())),
  DISTINCT(
      (rdd, other, width) -> pairs(whole(rdd).distinct(width)),
      (rows, other) -> byRow(rows, other, (left, right) -> left.stream().limit(1).toList())),
  SUBTRACT(
      (rdd, other, width) -> pairs(whole(rdd).subtract(whole(other))),
      (rows, other) -> byRow(rows, other, (left, right) -> right.isEmpty() ? left : List.of())),
  INTERSECTION(
      (rdd, other, width) -> pairs(whole(rdd).intersection(whole(other))),
      (rows, other) ->
          byRow(
              rows, other, (left, right) -> left.stream().limit(right.isEmpty() ? 0 : 1).toList())),
  UNION(
      (rdd, other, width) -> rdd.union(other),
      (rows, other) -> Stream.concat(rows.stream(), other.stream()).toList()),
  PARTITIONED_UNION(
      (rdd, other, width) ->
          rdd.partitionBy(new HashPartitioner(width))
              .union(other.partitionBy(new HashPartitioner(width))),
      (rows, other) -> Stream.concat(rows.stream(), other.stream()).toList()),
  ZIP((rdd, other, width) -> zipHalves(rdd), (rows, other) -> rows),
  REPARTITION((rdd, other, width) -> rdd.repartition(width), (rows, other) -> rows),
  COALESCE((rdd, other, width) -> rdd.coalesce(width), (rows, other) -> rows),
  SORT(
      (rdd, other, width) -> rdd.sortByKey(new ByText(), width % 2 == 0, width),
      (rows, other) -> rows),
  PERSIST(
      (rdd, other, width) -> rdd.mapValues(value -> value).persist(level(width)),
      (rows, other) -> rows);

  interface OnRdd {
    JavaPairRDD<Object, Object> apply(
        JavaPairRDD<Object, Object> rdd, JavaPairRDD<Object, Object> other, int width);
  }

  static final class ByText implements Comparator<Object>, Serializable {
    @Override
    public int compare(Object left, Object right) {
      return text(left).compareTo(text(right));
    }
  }

  @SuppressWarnings("ImmutableEnumChecker") // A lambda that captures nothing.
  final OnRdd onRdd;

  @SuppressWarnings("ImmutableEnumChecker") // A lambda that captures nothing.
  final BinaryOperator<List<Tuple2<Object, Object>>> onList;

  Link(OnRdd onRdd, BinaryOperator<List<Tuple2<Object, Object>>> onList) {
    this.onRdd = onRdd;
    this.onList = onList;
  }

  static Tuple2<Object, Object> row(Object key, Object value) {
    return pair(key, value);
  }

  /** The model of every by-key operator: a function of each key's values on both sides. */
  private static List<Tuple2<Object, Object>> byKey(
      List<Tuple2<Object, Object>> left,
      List<Tuple2<Object, Object>> right,
      BinaryOperator<List<Object>> function) {
    record Sides(Object key, List<Object> left, List<Object> right) {}
    Map<String, Sides> keys = new HashMap<>();
    java.util.function.Function<Object, Sides> sides =
        key ->
            keys.computeIfAbsent(
                text(key), unused -> new Sides(key, new ArrayList<>(), new ArrayList<>()));
    left.forEach(row -> sides.apply(row._1()).left().add(row._2()));
    right.forEach(row -> sides.apply(row._1()).right().add(row._2()));
    return keys.values().stream()
        .flatMap(
            each ->
                function.apply(each.left(), each.right()).stream()
                    .map(value -> row(each.key(), value)))
        .toList();
  }

  private static List<Tuple2<Object, Object>> byRow(
      List<Tuple2<Object, Object>> left,
      List<Tuple2<Object, Object>> right,
      BinaryOperator<List<Object>> function) {
    return byKey(
            left.stream().map(each -> row(each, 1)).toList(),
            right.stream().map(each -> row(each, 1)).toList(),
            function)
        .stream()
        .map(each -> (Tuple2<?, ?>) each._1())
        .map(each -> row(each._1(), each._2()))
        .toList();
  }

  private static List<Tuple2<Object, Object>> least(List<Tuple2<Object, Object>> rows) {
    return byKey(
        rows,
        List.of(),
        (values, none) -> Collections.singletonList(Collections.min(values, new ByText())));
  }

  private static List<Tuple2<Object, Object>> digests(List<Tuple2<Object, Object>> rows) {
    return byKey(rows, List.of(), (values, none) -> List.of(digest(values)));
  }

  private static List<Object> product(List<Object> left, List<Object> right) {
    return left.stream()
        .<Object>flatMap(one -> right.stream().map(other -> text(pair(one, other))))
        .toList();
  }

  private static List<Object> orNone(List<Object> values) {
    return values.isEmpty() ? List.of("none") : values.stream().<Object>map(Awkward::text).toList();
  }

  private static JavaPairRDD<Object, String> texts(JavaPairRDD<Object, Object> rdd) {
    return rdd.mapValues(Awkward::text);
  }

  private static JavaPairRDD<Object, Object> zipHalves(JavaPairRDD<Object, Object> rdd) {
    return rdd.keys().zip(rdd.values());
  }

  private static JavaPairRDD<Object, Object> loose(JavaPairRDD<Object, Long> rdd) {
    return rdd.mapValues(value -> value);
  }

  /** As lists, since within a tuple 1 equals 1L and NaN nothing. */
  private static JavaRDD<List<Object>> whole(JavaPairRDD<Object, Object> rdd) {
    return rdd.map(row -> Arrays.asList(row._1(), row._2()));
  }

  private static JavaPairRDD<Object, Object> pairs(JavaRDD<List<Object>> rdd) {
    return rdd.mapToPair(both -> row(both.get(0), both.get(1)));
  }

  private static List<Tuple2<Object, Object>> repeat(Tuple2<Object, Object> row) {
    return Collections.nCopies(Math.floorMod(text(row).hashCode(), 3), row);
  }

  private static boolean hasEvenKey(Tuple2<Object, Object> row) {
    return text(row._1()).hashCode() % 2 == 0;
  }

  private static Object lesser(Object one, Object other) {
    return new ByText().compare(one, other) <= 0 ? one : other;
  }

  private static <L extends List<Object>> L append(L list, Object value) {
    list.add(value);
    return list;
  }

  private static <L extends List<Object>> L appendAll(L list, L more) {
    list.addAll(more);
    return list;
  }

  private static StorageLevel level(int number) {
    List<String> names =
        List.of("MEMORY_ONLY", "MEMORY_ONLY_SER", "DISK_ONLY", "MEMORY_AND_DISK_2", "OFF_HEAP");
    return StorageLevel.fromString(names.get(number % names.size()));
  }
}
