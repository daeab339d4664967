package bulti.integration.differential;

import java.io.PrintStream;
import java.io.Serializable;
import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import org.apache.hadoop.io.IntWritable;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.io.compress.DefaultCodec;
import org.apache.hadoop.mapred.SequenceFileOutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaDoubleRDD;
import org.apache.spark.api.java.JavaFutureAction;
import org.apache.spark.api.java.JavaHadoopRDD;
import org.apache.spark.api.java.JavaNewHadoopRDD;
import org.apache.spark.api.java.JavaPairRDD;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.api.java.JavaRDDLike;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.api.java.JavaSparkStatusTracker;
import org.apache.spark.api.java.Optional;
import org.apache.spark.api.java.StorageLevels;
import org.apache.spark.storage.StorageLevel;
import scala.Tuple2;

/** Prints what the API does, in a form that depends on no order that Spark leaves open. */
public final class Survey {
  static final int CHAINS = 40;

  private static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);

  record Reading(String place, double level) implements Serializable {}

  private interface Attempt {
    Object run() throws Exception;
  }

  private final JavaSparkContext sc;
  private final JavaRDD<Integer> numbers;
  private final JavaPairRDD<String, Integer> left;
  private final JavaPairRDD<String, Integer> right;

  private Survey(JavaSparkContext sc) {
    this.sc = sc;
    numbers = sc.parallelize(List.of(5, 1, 5, -3, 8, 2, 2, 9, 14), 3);
    left = numbers.keyBy(n -> "k" + n % 4);
    right = sc.parallelize(List.of(1, 3, 9, 2), 2).keyBy(n -> "k" + n % 4);
  }

  /** The arguments are pairs of a step and its folder. */
  public static void main(String[] arguments) {
    try (JavaSparkContext sc = new JavaSparkContext(new SparkConf().setAppName("Survey"))) {
      sc.setLogLevel("OFF");
      Survey survey = new Survey(sc);
      for (int index = 0; index < arguments.length; index += 2) {
        switch (arguments[index]) {
          case "write" -> survey.write(arguments[index + 1]);
          case "read" -> survey.read(arguments[index + 1]);
          default -> {
            survey.transformations();
            survey.actions();
            survey.chains();
            survey.misuse();
            members();
          }
        }
      }
    }
  }

  private void write(String folder) {
    JavaRDD<Integer> three = sc.parallelize(List.of(0, 1, 2), 2);
    three
        .map(n -> n == 2 ? null : new Reading("p" + n, n / 2.0))
        .saveAsObjectFile(folder + "/objects");
    three
        .filter(n -> n < 2)
        .keyBy(n -> n)
        .leftOuterJoin(sc.parallelizePairs(List.of(new Tuple2<>(0, "a"))))
        .saveAsObjectFile(folder + "/joined");
    sc.parallelizeDoubles(List.of(1.5, Double.NaN, -0.0)).saveAsObjectFile(folder + "/doubles");
    sc.parallelize(IntStream.range(0, 2_500).boxed().toList(), 2)
        .map(n -> new long[] {n, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0})
        .saveAsObjectFile(folder + "/many");
    JavaPairRDD<Text, IntWritable> writables =
        three.mapToPair(n -> new Tuple2<>(new Text("불" + n), new IntWritable(n)));
    writables.saveAsHadoopFile(folder + "/sequence", Text.class, IntWritable.class, Counts.class);
    writables.saveAsHadoopFile(
        folder + "/deflated", Text.class, IntWritable.class, Counts.class, DefaultCodec.class);
  }

  /** Pins the types of the generic output format. */
  public static final class Counts extends SequenceFileOutputFormat<Text, IntWritable> {}

  private void read(String folder) {
    for (String name : List.of("objects", "joined", "doubles")) {
      print("file", name, sorted(sc.objectFile(folder + "/" + name).collect()));
    }
    JavaRDD<long[]> many = sc.objectFile(folder + "/many", 7);
    print("file", "many", many.count() + " " + many.map(row -> row[0]).reduce(Long::sum));
    for (String name : List.of("sequence", "deflated")) {
      print(
          "file",
          name,
          sorted(
              sc.sequenceFile(folder + "/" + name, Text.class, IntWritable.class)
                  .map(Tuple2::toString)
                  .collect()));
    }
  }

  private void transformations() {
    Partitioner four = new HashPartitioner(4);
    JavaPairRDD<String, Integer> placed = left.partitionBy(four);
    inOrder("flatMap", numbers.flatMap(n -> Collections.nCopies(Math.abs(n) % 3, n).iterator()));
    inOrder("flatMapToDouble", numbers.flatMapToDouble(n -> List.of(n / 2.0).iterator()));
    inOrder(
        "mapPartitionsWithIndex",
        numbers.mapPartitionsWithIndex(
            (index, part) -> List.of(index * part.next()).iterator(), false));
    inOrder("union", numbers.union(right.values()));
    inOrder("cartesian", right.values().cartesian(numbers.filter(n -> n > 4)));
    inOrder("coalesce", numbers.union(numbers).union(right.values()).coalesce(3));
    inOrder("zip", numbers.zip(left.keys()));
    inOrder("zipWithIndex", numbers.filter(n -> n != 8).zipWithIndex());
    inOrder("zipWithUniqueId", numbers.zipWithUniqueId());
    inOrder("pipe", numbers.pipe(List.of("sed", "s/^/n/")));
    inOrder("sortBy", numbers.sortBy(n -> n, true, 4));
    inOrder("sortByKey", left.sortByKey(false, 3).keys());
    inOrder("sortByKey into many", left.sortByKey(true, 20).keys());
    inOrder("sortByKey comparator", left.sortByKey(Comparator.reverseOrder(), true, 2).keys());
    inOrder("filterByRange", left.sortByKey(true, 3).filterByRange("k1", "k1").keys());
    inOrder("sort within partitions", left.repartitionAndSortWithinPartitions(four).keys());
    inAnyOrder("distinct", numbers.distinct());
    inAnyOrder("distinct in place", placed.distinct());
    inAnyOrder("intersection", left.intersection(right));
    inAnyOrder("subtract", left.subtract(right));
    inAnyOrder("subtract in place", placed.subtract(right));
    inAnyOrder("subtractByKey", placed.subtractByKey(right));
    inAnyOrder("groupBy", numbers.groupBy(n -> n > 2 ? null : n).mapValues(Survey::sorted));
    inAnyOrder(
        "tuple keys",
        numbers.keyBy(n -> new Tuple2<>(n % 2, n > 4 ? "big" : null)).reduceByKey(Integer::sum, 5));
    inAnyOrder(
        "record keys", numbers.keyBy(n -> new Reading("p", n % 3)).reduceByKey(Integer::sum, 5));
    inAnyOrder("foldByKey", left.foldByKey(100, Integer::sum));
    inAnyOrder("aggregateByKey", placed.aggregateByKey(100L, (sum, n) -> sum + n, Long::sum));
    inAnyOrder("combineByKey", left.combineByKey(n -> 100 + n, Integer::sum, Integer::sum, 2));
    inAnyOrder(
        "combineByKey late",
        left.combineByKey(n -> 100 + n, Integer::sum, Integer::sum, four, false, null));
    inAnyOrder("countApproxDistinctByKey", left.countApproxDistinctByKey(0.01));
    inAnyOrder("join", left.join(right));
    inAnyOrder("leftOuterJoin", placed.leftOuterJoin(right));
    inAnyOrder("rightOuterJoin", left.rightOuterJoin(right, 2));
    inAnyOrder("fullOuterJoin", left.fullOuterJoin(right, four));
    inAnyOrder(
        "cogroup",
        left.cogroup(right, placed, right)
            .mapValues(
                all ->
                    List.of(
                        sorted(all._1()), sorted(all._2()), sorted(all._3()), sorted(all._4()))));
    inAnyOrder("sampleByKey", right.sampleByKey(false, Map.of("k1", 1.0, "k2", 0.0, "k3", 1.0)));
  }

  private void actions() {
    JavaDoubleRDD doubles = numbers.mapToDouble(n -> n / 3.0);
    result(
        "take",
        List.of(
            numbers.take(4),
            numbers.take(0),
            numbers.top(2),
            numbers.takeOrdered(3),
            numbers.first()));
    result(
        "extremes",
        List.of(
            numbers.min(Comparator.naturalOrder()),
            numbers.max(Comparator.reverseOrder()),
            doubles.min(),
            doubles.max()));
    result("collectPartitions", Arrays.asList(numbers.collectPartitions(new int[] {2, 0, 2})));
    for (int partitions : new int[] {1, 3, 8, 30}) {
      JavaRDD<Integer> spread = sc.parallelize(List.of(1, 2, 3), partitions);
      result("fold", spread.fold(100, Integer::sum));
      result("treeReduce", spread.treeReduce(Integer::sum));
      result("treeAggregate", spread.treeAggregate(100, Integer::sum, Integer::sum, 3));
      result(
          "treeAggregate on executors",
          spread.treeAggregate(100, Integer::sum, Integer::sum, 2, true));
    }
    result("countByValue", new TreeMap<>(numbers.countByValue()));
    result("countByKey", new TreeMap<>(left.countByKey()));
    result("collectAsMap", new TreeMap<>(left.collectAsMap()));
    result("reduceByKeyLocally", new TreeMap<>(left.reduceByKeyLocally(Math::max)));
    result("lookup", left.lookup("k1"));
    result(
        "exact sample",
        new TreeMap<>(
            right.sampleByKeyExact(false, Map.of("k1", 0.3, "k2", 0.0, "k3", 0.9)).countByKey()));
    result("takeSample", sorted(numbers.takeSample(false, 99)));
    result("stats", doubles.stats());
    result("no stats", doubles.filter(n -> false).stats());
    result(
        "histogram",
        Arrays.toString(doubles.histogram(3)._1()) + Arrays.toString(doubles.histogram(3)._2()));
    JavaDoubleRDD tenths =
        sc.parallelizeDoubles(IntStream.range(6, 100).mapToObj(n -> n / 10.0).toList());
    result("histogram at its edges", Arrays.toString(tenths.histogram(31)._2()));
    result("histogram by edges", Arrays.toString(doubles.histogram(new double[] {-1, 0, 3})));
    result("countApprox", numbers.countApprox(600_000));
    result("meanApprox", doubles.meanApprox(600_000));
    result("countByKeyApprox", new TreeMap<>(left.countByKeyApprox(600_000).getFinalValue()));
    result("countApproxDistinct", numbers.countApproxDistinct(0.01));
    for (String name :
        List.of("NONE", "MEMORY_ONLY", "MEMORY_AND_DISK_SER_2", "DISK_ONLY_3", "OFF_HEAP")) {
      StorageLevel level = StorageLevel.fromString(name);
      result(name, level + " " + level.description() + " " + level.hashCode());
    }
  }

  /** Of operators whose number of partitions does not depend on a random sample. */
  private void chains() {
    List<BiFunction<JavaPairRDD<String, Integer>, Integer, JavaPairRDD<String, Integer>>> links =
        List.of(
            (rdd, width) -> rdd.mapValues(n -> n + 1),
            (rdd, width) -> rdd.mapToPair(pair -> pair),
            (rdd, width) -> rdd.partitionBy(new HashPartitioner(width)),
            (rdd, width) -> rdd.reduceByKey(Integer::sum),
            (rdd, width) -> rdd.distinct(),
            (rdd, width) -> rdd.distinct(width),
            (rdd, width) -> rdd.repartition(width),
            (rdd, width) -> rdd.sample(false, 1),
            (rdd, width) -> rdd.union(right.partitionBy(new HashPartitioner(width))),
            (rdd, width) ->
                rdd.join(right.repartition(7 * width)).mapValues(both -> both._1() - both._2()),
            (rdd, width) -> rdd.subtract(right),
            (rdd, width) -> rdd.subtractByKey(right.filter(pair -> pair._2() == 2)),
            (rdd, width) -> rdd.intersection(left.reduceByKey(Math::max, width)),
            (rdd, width) -> rdd.groupBy(Tuple2::_1).mapValues(group -> sorted(group).size()));
    Random random = new Random(3);
    for (int chain = 0; chain < CHAINS; chain++) {
      JavaPairRDD<String, Integer> rdd = left;
      List<String> shapes = new ArrayList<>();
      for (int link = 0; link < 4; link++) {
        int chosen = random.nextInt(links.size());
        rdd = links.get(chosen).apply(rdd, 1 + random.nextInt(3));
        shapes.add(chosen + " gives " + shape(rdd));
      }
      print("chain", shapes.toString(), chain % 4 == 0 ? sorted(rdd.collect()) : "");
    }
  }

  private void misuse() {
    Object plain = new Object();
    JavaRDD<Integer> same = numbers;
    JavaRDD<Integer> none = numbers.filter(n -> false);
    thrown("closure", () -> same.map(n -> plain.hashCode()));
    thrown("elements", () -> sc.parallelize(List.of(plain)).count());
    thrown("result", () -> same.map(n -> new Object()).collect());
    thrown("zero", () -> left.aggregateByKey(plain, (zero, n) -> zero, (one, other) -> one));
    thrown("broadcast", () -> sc.broadcast(plain));
    thrown("task", () -> same.map(n -> n / (n - 8)).count());
    thrown("driver", () -> sc.parallelize(List.of(0, 0), 2).reduce((one, other) -> one / other));
    thrown("nested", () -> same.map(n -> same.count()).count());
    thrown("first", none::first);
    thrown("treeReduce", () -> none.treeReduce(Integer::sum));
    thrown("histogram", () -> none.mapToDouble(n -> n).histogram(2));
    thrown("zip partitions", () -> same.zip(right).count());
    thrown("zip lengths", () -> same.zip(none).count());
    thrown("order", () -> same.sortBy(n -> new Tuple2<>(n, n), true, 2).count());
    thrown("null in an outer join", () -> left.leftOuterJoin(right.mapValues(n -> null)).count());
    thrown("fraction", () -> same.sample(false, 2).count());
    thrown("level", () -> none.cache().persist(StorageLevel.DISK_ONLY()));
    thrown("pipe", () -> same.pipe("false").count());
    thrown("input", () -> sc.textFile("file:/no/such/input").count());
    thrown("setting", () -> sc.getConf().get("spark.none"));
  }

  /**
   * Less what Scala's compiler adds, which has a dollar in its name or is an interface's helper.
   */
  private static void members() {
    List<Class<?>> types =
        List.of(
            JavaSparkContext.class,
            JavaRDDLike.class,
            JavaRDD.class,
            JavaPairRDD.class,
            JavaDoubleRDD.class,
            JavaHadoopRDD.class,
            JavaNewHadoopRDD.class,
            JavaSparkStatusTracker.class,
            JavaFutureAction.class,
            Optional.class,
            StorageLevels.class);
    for (Class<?> type : types) {
      for (Method method : type.getMethods()) {
        String descriptor =
            MethodType.methodType(method.getReturnType(), method.getParameterTypes())
                .toMethodDescriptorString();
        if (!method.getName().contains("$")) {
          String kind = Modifier.isStatic(method.getModifiers()) ? "static " : "";
          print("member", type.getSimpleName(), kind + method.getName() + descriptor);
        }
      }
    }
  }

  private static void inOrder(String label, JavaRDDLike<?, ?> rdd) {
    result(label, rdd.glom().collect().stream().map(ArrayList::new).toList() + " " + shape(rdd));
  }

  private static void inAnyOrder(String label, JavaRDDLike<?, ?> rdd) {
    result(label, rdd.glom().collect().stream().map(Survey::sorted).toList() + " " + shape(rdd));
  }

  private static String shape(JavaRDDLike<?, ?> rdd) {
    Optional<Partitioner> partitioner = rdd.partitioner();
    return rdd.getNumPartitions()
        + (partitioner.isPresent() ? " by " + partitioner.get().getClass().getSimpleName() : "");
  }

  private static List<String> sorted(Iterable<?> items) {
    List<String> texts = new ArrayList<>();
    items.forEach(item -> texts.add(String.valueOf(item)));
    Collections.sort(texts);
    return texts;
  }

  private static void thrown(String label, Attempt attempt) {
    try {
      print("misuse", label, attempt.run() + " and threw nothing");
    } catch (Exception e) {
      print("misuse", label, e.getClass().getName());
    }
  }

  private static void result(String label, Object value) {
    print("result", label, value);
  }

  private static void print(String kind, String label, Object value) {
    OUT.println(kind + " " + label + ": " + value);
  }
}
