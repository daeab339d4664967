package org.apache.spark.api.java;

import bulti.api.Adapters;
import bulti.api.ApiResults;
import bulti.api.ScalaValues;
import bulti.api.SparkApiAdapter;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.operators.Aggregations;
import bulti.operators.Coalescing;
import bulti.operators.DistinctCounts;
import bulti.operators.Joins;
import bulti.operators.KeyActions;
import bulti.operators.Pairs;
import bulti.operators.Partitions;
import bulti.operators.Samples;
import bulti.operators.Saves;
import bulti.operators.SetOperations;
import bulti.operators.Sorts;
import bulti.operators.StratifiedSamples;
import bulti.operators.Unions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.hadoop.mapred.JobConf;
import org.apache.hadoop.mapred.OutputFormat;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.serializer.Serializer;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;
import scala.Tuple3;
import scala.Tuple4;
import scala.reflect.ClassTag;

/** A distributed collection of keys and values. */
public class JavaPairRDD<K, V> extends AbstractJavaRDDLike<Tuple2<K, V>, JavaPairRDD<K, V>> {
  private static final long serialVersionUID = 1;

  private final RDD<Tuple2<K, V>> rdd;
  private final @Nullable ClassTag<K> keyTag;
  private final @Nullable ClassTag<V> valueTag;

  public JavaPairRDD(
      RDD<Tuple2<K, V>> rdd, @Nullable ClassTag<K> keyTag, @Nullable ClassTag<V> valueTag) {
    this.rdd = rdd;
    this.keyTag = keyTag;
    this.valueTag = valueTag;
  }

  public static <K, V> JavaPairRDD<K, V> fromRDD(
      RDD<Tuple2<K, V>> rdd, ClassTag<K> keyTag, ClassTag<V> valueTag) {
    return new JavaPairRDD<>(rdd, keyTag, valueTag);
  }

  /** For Scala source, which leaves the tags out. */
  public static <K, V> JavaPairRDD<K, V> fromRDD(RDD<Tuple2<K, V>> rdd) {
    return of(rdd);
  }

  public static <K, V> JavaPairRDD<K, V> fromJavaRDD(JavaRDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd.rdd(), null, null);
  }

  public static <K, V> RDD<Tuple2<K, V>> toRDD(JavaPairRDD<K, V> rdd) {
    return rdd.rdd;
  }

  static <K, V> JavaPairRDD<K, V> of(RDD<Tuple2<K, V>> rdd) {
    return new JavaPairRDD<>(rdd, null, null);
  }

  static <K, V> JavaPairRDD<K, V> of(SparkContext context, PlanNode pairs) {
    return of(context.rddOf(pairs, Tuple2.class));
  }

  @Override
  public JavaPairRDD<K, V> wrapRDD(RDD<Tuple2<K, V>> other) {
    return new JavaPairRDD<>(other, keyTag, valueTag);
  }

  @Override
  public ClassTag<Tuple2<K, V>> classTag() {
    return ScalaValues.tag(Tuple2.class);
  }

  public ClassTag<K> kClassTag() {
    return keyTag == null ? ScalaValues.tag(Object.class) : keyTag;
  }

  public ClassTag<V> vClassTag() {
    return valueTag == null ? ScalaValues.tag(Object.class) : valueTag;
  }

  @Override
  public RDD<Tuple2<K, V>> rdd() {
    return rdd;
  }

  public JavaPairRDD<K, V> cache() {
    return wrapRDD(rdd.cache());
  }

  public JavaPairRDD<K, V> persist(StorageLevel level) {
    return wrapRDD(rdd.persist(level));
  }

  public JavaPairRDD<K, V> unpersist() {
    return unpersist(false);
  }

  public JavaPairRDD<K, V> unpersist(boolean blocking) {
    return wrapRDD(rdd.unpersist(blocking));
  }

  public JavaPairRDD<K, V> setName(String name) {
    rdd.setName(name);
    return this;
  }

  public JavaPairRDD<K, V> filter(Function<Tuple2<K, V>, Boolean> keep) {
    return like(perRecord(Operator.Step.FILTER, keep));
  }

  public JavaPairRDD<K, V> distinct() {
    return distinct(getNumPartitions());
  }

  public JavaPairRDD<K, V> distinct(int partitions) {
    return like(SetOperations.distinct(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaPairRDD<K, V> coalesce(int partitions) {
    return like(Coalescing.of(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaPairRDD<K, V> coalesce(int partitions, boolean shuffle) {
    return shuffle ? repartition(partitions) : coalesce(partitions);
  }

  public JavaPairRDD<K, V> repartition(int partitions) {
    return like(Partitions.repartition(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
  }

  public JavaPairRDD<K, V> sample(boolean withReplacement, double fraction, long seed) {
    return like(Samples.fraction(rdd.apiCall(), rdd.planNode(), withReplacement, fraction, seed));
  }

  public JavaPairRDD<K, V> union(JavaPairRDD<K, V> other) {
    return like(Unions.of(rdd.apiCall(), List.of(rdd.planNode(), rdd.peerNode(other.rdd))));
  }

  /** The elements that both hold, each once. */
  public JavaPairRDD<K, V> intersection(JavaPairRDD<K, V> other) {
    return like(SetOperations.intersection(rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd)));
  }

  /** The elements, repeats included, that the other lacks. */
  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other) {
    return subtract(other, ownPartitioner());
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, int partitions) {
    return subtract(other, new HashPartitioner(partitions));
  }

  public JavaPairRDD<K, V> subtract(JavaPairRDD<K, V> other, Partitioner partitioner) {
    return like(
        SetOperations.subtract(
            rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd), partitioner));
  }

  // Transformations that need no shuffle

  public JavaRDD<K> keys() {
    return new JavaRDD<>(rdd.derivedRDD(Pairs.keys(rdd.apiCall(), rdd.planNode())), keyTag);
  }

  public JavaRDD<V> values() {
    return new JavaRDD<>(rdd.derivedRDD(Pairs.values(rdd.apiCall(), rdd.planNode())), valueTag);
  }

  public <U> JavaPairRDD<K, U> mapValues(Function<V, U> function) {
    return pairs(perRecord(Operator.Step.MAP_VALUES, function));
  }

  public <U> JavaPairRDD<K, U> flatMapValues(FlatMapFunction<V, U> function) {
    return pairs(perRecord(Operator.Step.FLAT_MAP_VALUES, function));
  }

  public JavaPairRDD<K, V> sampleByKey(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKey(withReplacement, fractions, ThreadLocalRandom.current().nextLong());
  }

  public JavaPairRDD<K, V> sampleByKey(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return like(
        StratifiedSamples.near(rdd.apiCall(), rdd.planNode(), withReplacement, fractions, seed));
  }

  public JavaPairRDD<K, V> sampleByKeyExact(boolean withReplacement, Map<K, Double> fractions) {
    return sampleByKeyExact(withReplacement, fractions, ThreadLocalRandom.current().nextLong());
  }

  /** Each key gives its count times its fraction, rounded up. Runs a job at once. */
  public JavaPairRDD<K, V> sampleByKeyExact(
      boolean withReplacement, Map<K, Double> fractions, long seed) {
    return like(
        StratifiedSamples.exact(rdd.apiCall(), rdd.planNode(), withReplacement, fractions, seed));
  }

  public JavaPairRDD<K, V> filterByRange(K lower, K upper) {
    return filterByRange(null, lower, upper);
  }

  /** Includes both bounds. After {@code sortByKey}, it reads only the partitions in the range. */
  public JavaPairRDD<K, V> filterByRange(@Nullable Comparator<K> order, K lower, K upper) {
    return like(Sorts.between(rdd.apiCall(), rdd.planNode(), order, lower, upper));
  }

  // Aggregations by key

  public JavaPairRDD<K, V> partitionBy(Partitioner partitioner) {
    return like(Partitions.placeByKey(rdd.apiCall(), rdd.planNode(), partitioner));
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> function) {
    return reduceByKey(defaultPartitioner(), function);
  }

  public JavaPairRDD<K, V> reduceByKey(Function2<V, V, V> function, int partitions) {
    return reduceByKey(new HashPartitioner(partitions), function);
  }

  public JavaPairRDD<K, V> reduceByKey(Partitioner partitioner, Function2<V, V, V> function) {
    return like(Aggregations.reduce(rdd.apiCall(), rdd.planNode(), partitioner, function));
  }

  public JavaPairRDD<K, V> foldByKey(V zero, Function2<V, V, V> function) {
    return aggregateByKey(zero, function, function);
  }

  public JavaPairRDD<K, V> foldByKey(V zero, int partitions, Function2<V, V, V> function) {
    return aggregateByKey(zero, partitions, function, function);
  }

  public JavaPairRDD<K, V> foldByKey(V zero, Partitioner partitioner, Function2<V, V, V> function) {
    return aggregateByKey(zero, partitioner, function, function);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zero, Function2<U, V, U> add, Function2<U, U, U> merge) {
    return aggregateByKey(zero, defaultPartitioner(), add, merge);
  }

  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zero, int partitions, Function2<U, V, U> add, Function2<U, U, U> merge) {
    return aggregateByKey(zero, new HashPartitioner(partitions), add, merge);
  }

  /** Each key starts from its own copy of {@code zero} in each partition. */
  public <U> JavaPairRDD<K, U> aggregateByKey(
      U zero, Partitioner partitioner, Function2<U, V, U> add, Function2<U, U, U> merge) {
    return pairs(
        Aggregations.aggregate(rdd.apiCall(), rdd.planNode(), partitioner, zero, add, merge));
  }

  /** The serializer is not used: {@code spark.serializer} decides for every shuffle. */
  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner,
      boolean mapSideCombine,
      @Nullable Serializer serializer) {
    Arrangement.Combined functions = new Arrangement.Combined(create, add, merge, mapSideCombine);
    return pairs(Aggregations.combine(rdd.apiCall(), rdd.planNode(), partitioner, functions));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey() {
    return groupByKey(defaultPartitioner());
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(int partitions) {
    return groupByKey(new HashPartitioner(partitions));
  }

  public JavaPairRDD<K, Iterable<V>> groupByKey(Partitioner partitioner) {
    return pairs(Aggregations.group(rdd.apiCall(), rdd.planNode(), partitioner));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge) {
    return combineByKey(create, add, merge, defaultPartitioner());
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create, Function2<C, V, C> add, Function2<C, C, C> merge, int partitions) {
    return combineByKey(create, add, merge, new HashPartitioner(partitions));
  }

  public <C> JavaPairRDD<K, C> combineByKey(
      Function<V, C> create,
      Function2<C, V, C> add,
      Function2<C, C, C> merge,
      Partitioner partitioner) {
    return combineByKey(create, add, merge, partitioner, true, null);
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double accuracy) {
    return countApproxDistinctByKey(accuracy, defaultPartitioner());
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double accuracy, int partitions) {
    return countApproxDistinctByKey(accuracy, new HashPartitioner(partitions));
  }

  public JavaPairRDD<K, Long> countApproxDistinctByKey(double accuracy, Partitioner partitioner) {
    return pairs(DistinctCounts.byKey(rdd.apiCall(), rdd.planNode(), accuracy, partitioner));
  }

  // Joins

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other) {
    return join(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, int partitions) {
    return join(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, W>> join(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return joined(other, partitioner, Joins.Kind.INNER);
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(JavaPairRDD<K, W> other) {
    return leftOuterJoin(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, int partitions) {
    return leftOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<V, Optional<W>>> leftOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return joined(other, partitioner, Joins.Kind.LEFT);
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(JavaPairRDD<K, W> other) {
    return rightOuterJoin(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, int partitions) {
    return rightOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, W>> rightOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return joined(other, partitioner, Joins.Kind.RIGHT);
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other) {
    return fullOuterJoin(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, int partitions) {
    return fullOuterJoin(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Optional<V>, Optional<W>>> fullOuterJoin(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return joined(other, partitioner, Joins.Kind.FULL);
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(JavaPairRDD<K, W> other) {
    return cogroup(other, defaultPartitioner(other));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, int partitions) {
    return cogroup(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> cogroup(
      JavaPairRDD<K, W> other, Partitioner partitioner) {
    return cogrouped(partitioner, other);
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third) {
    return cogroup(second, third, defaultPartitioner(second, third));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, int partitions) {
    return cogroup(second, third, new HashPartitioner(partitions));
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> cogroup(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, Partitioner partitioner) {
    return cogrouped(partitioner, second, third);
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, JavaPairRDD<K, W3> fourth) {
    return cogroup(second, third, fourth, defaultPartitioner(second, third, fourth));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> second,
          JavaPairRDD<K, W2> third,
          JavaPairRDD<K, W3> fourth,
          int partitions) {
    return cogroup(second, third, fourth, new HashPartitioner(partitions));
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> cogroup(
          JavaPairRDD<K, W1> second,
          JavaPairRDD<K, W2> third,
          JavaPairRDD<K, W3> fourth,
          Partitioner partitioner) {
    return cogrouped(partitioner, second, third, fourth);
  }

  public <W> JavaPairRDD<K, Tuple2<Iterable<V>, Iterable<W>>> groupWith(JavaPairRDD<K, W> other) {
    return cogroup(other);
  }

  public <W1, W2> JavaPairRDD<K, Tuple3<Iterable<V>, Iterable<W1>, Iterable<W2>>> groupWith(
      JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third) {
    return cogroup(second, third);
  }

  public <W1, W2, W3>
      JavaPairRDD<K, Tuple4<Iterable<V>, Iterable<W1>, Iterable<W2>, Iterable<W3>>> groupWith(
          JavaPairRDD<K, W1> second, JavaPairRDD<K, W2> third, JavaPairRDD<K, W3> fourth) {
    return cogroup(second, third, fourth);
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other) {
    return subtractByKey(other, ownPartitioner());
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, int partitions) {
    return subtractByKey(other, new HashPartitioner(partitions));
  }

  public <W> JavaPairRDD<K, V> subtractByKey(JavaPairRDD<K, W> other, Partitioner partitioner) {
    return like(
        SetOperations.subtractByKey(
            rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd), partitioner));
  }

  // Sorts

  public JavaPairRDD<K, V> sortByKey() {
    return sortByKey(true);
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending) {
    return sortByKey(ascending, getNumPartitions());
  }

  public JavaPairRDD<K, V> sortByKey(boolean ascending, int partitions) {
    return sortByKey(null, ascending, partitions);
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> order) {
    return sortByKey(order, true);
  }

  public JavaPairRDD<K, V> sortByKey(Comparator<K> order, boolean ascending) {
    return sortByKey(order, ascending, getNumPartitions());
  }

  /** Runs a job at once, which samples the keys to find the partitions' ranges. */
  public JavaPairRDD<K, V> sortByKey(
      @Nullable Comparator<K> order, boolean ascending, int partitions) {
    return like(Sorts.byKey(rdd.apiCall(), rdd.planNode(), partitions, order, ascending));
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(Partitioner partitioner) {
    return repartitionAndSortWithinPartitions(partitioner, null);
  }

  public JavaPairRDD<K, V> repartitionAndSortWithinPartitions(
      Partitioner partitioner, @Nullable Comparator<K> order) {
    return like(Sorts.withinPartitions(rdd.apiCall(), rdd.planNode(), partitioner, order, true));
  }

  // Actions

  @Override
  public Tuple2<K, V> first() {
    return rdd.first();
  }

  /** A key that has several values keeps its last. */
  public Map<K, V> collectAsMap() {
    return ApiResults.typed(KeyActions.collectAsMap(rdd.apiCall(), rdd.planNode()));
  }

  public Map<K, V> reduceByKeyLocally(Function2<V, V, V> function) {
    return ApiResults.typed(KeyActions.reduceLocally(rdd.apiCall(), rdd.planNode(), function));
  }

  public Map<K, Long> countByKey() {
    return ApiResults.typed(KeyActions.countByKey(rdd.apiCall(), rdd.planNode()));
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout) {
    return keys().countByValueApprox(timeout);
  }

  public PartialResult<Map<K, BoundedDouble>> countByKeyApprox(long timeout, double confidence) {
    return keys().countByValueApprox(timeout, confidence);
  }

  /** Scala callers ask for the argument that they left out. */
  public double countByKeyApprox$default$2() {
    return 0.95;
  }

  /** Reads only the key's partition, if the RDD has a partitioner. */
  public List<V> lookup(K key) {
    return ApiResults.typed(KeyActions.lookup(rdd.apiCall(), rdd.planNode(), key));
  }

  // Saves

  /**
   * Keys and values are {@code Writable}s, or strings, numbers or byte arrays, which become them.
   */
  public void saveAsSequenceFile(String path) {
    Saves.sequenceFile(rdd.apiCall(), rdd.planNode(), path, null);
  }

  public void saveAsSequenceFile(String path, Class<? extends CompressionCodec> codec) {
    Saves.sequenceFile(rdd.apiCall(), rdd.planNode(), path, codec);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format) {
    Saves.oldApiFile(
        rdd.apiCall(), rdd.planNode(), configuration(), path, keyClass, valueClass, format, null);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path,
      Class<?> keyClass,
      Class<?> valueClass,
      Class<F> format,
      Class<? extends CompressionCodec> codec) {
    Saves.oldApiFile(
        rdd.apiCall(), rdd.planNode(), configuration(), path, keyClass, valueClass, format, codec);
  }

  public <F extends OutputFormat<?, ?>> void saveAsHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format, JobConf job) {
    Saves.oldApiFile(
        rdd.apiCall(),
        rdd.planNode(),
        ApiResults.typed(job),
        path,
        keyClass,
        valueClass,
        format,
        null);
  }

  public void saveAsHadoopDataset(JobConf job) {
    Saves.oldApi(rdd.apiCall(), rdd.planNode(), ApiResults.typed(job));
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format) {
    saveAsNewAPIHadoopFile(path, keyClass, valueClass, format, configuration());
  }

  public <F extends org.apache.hadoop.mapreduce.OutputFormat<?, ?>> void saveAsNewAPIHadoopFile(
      String path, Class<?> keyClass, Class<?> valueClass, Class<F> format, Configuration job) {
    Saves.newApiFile(rdd.apiCall(), rdd.planNode(), job, path, keyClass, valueClass, format);
  }

  public void saveAsNewAPIHadoopDataset(Configuration job) {
    Saves.newApi(rdd.apiCall(), rdd.planNode(), job);
  }

  /** Maps the partitions of this dataset, whose one record is a split with its pairs. */
  final <S, R> JavaRDD<R> mapWithSplit(
      PlanNode splits, Function2<S, Iterator<Tuple2<K, V>>, Iterator<R>> function) {
    return rdd.<R>derivedRDD(
            Partitions.map(rdd.apiCall(), splits, Adapters.withSplit(function), false))
        .toJavaRDD();
  }

  private Configuration configuration() {
    return context().hadoopConfiguration();
  }

  private <U> JavaPairRDD<K, U> pairs(PlanNode dataset) {
    return of(context(), dataset);
  }

  private Partitioner defaultPartitioner(JavaPairRDD<?, ?>... others) {
    List<RDD<?>> rdds = new ArrayList<>();
    for (JavaPairRDD<?, ?> other : others) {
      rdds.add(other.rdd);
    }
    return rdd.defaultPartitionerWith(rdds);
  }

  private <U> JavaPairRDD<K, U> joined(
      JavaPairRDD<K, ?> other, Partitioner partitioner, Joins.Kind kind) {
    return pairs(
        Joins.join(
            rdd.apiCall(),
            rdd.planNode(),
            rdd.peerNode(other.rdd),
            partitioner,
            kind,
            SparkApiAdapter.INSTANCE));
  }

  private <U> JavaPairRDD<K, U> cogrouped(Partitioner partitioner, JavaPairRDD<?, ?>... others) {
    List<PlanNode> sides = new ArrayList<>(List.of(rdd.planNode()));
    for (JavaPairRDD<?, ?> other : others) {
      sides.add(rdd.peerNode(other.rdd));
    }
    return pairs(Joins.cogroup(rdd.apiCall(), sides, partitioner));
  }
}
