package org.apache.spark.api.java;

import bulti.api.Adapters;
import bulti.api.ApiResults;
import bulti.api.BackgroundAction;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.operators.Actions;
import bulti.operators.ApiCall;
import bulti.operators.Approximation;
import bulti.operators.Cartesian;
import bulti.operators.DistinctCounts;
import bulti.operators.Folds;
import bulti.operators.KeyActions;
import bulti.operators.Partitions;
import bulti.operators.Pipe;
import bulti.operators.Samples;
import bulti.operators.TopK;
import bulti.operators.Zips;
import java.io.Serializable;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.hadoop.io.compress.CompressionCodec;
import org.apache.spark.Partition;
import org.apache.spark.Partitioner;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.DoubleFlatMapFunction;
import org.apache.spark.api.java.function.DoubleFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.FlatMapFunction2;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.apache.spark.api.java.function.VoidFunction;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;
import scala.reflect.ClassTag;

/** The operations that all of the Java API's RDDs have. */
public interface JavaRDDLike<T, This extends JavaRDDLike<T, This>> extends Serializable {
  RDD<T> rdd();

  This wrapRDD(RDD<T> rdd);

  ClassTag<T> classTag();

  default SparkContext context() {
    return rdd().context();
  }

  default int id() {
    return rdd().id();
  }

  default @Nullable String name() {
    return rdd().name();
  }

  default List<Partition> partitions() {
    return List.of(rdd().partitions());
  }

  default int getNumPartitions() {
    return rdd().getNumPartitions();
  }

  default Optional<Partitioner> partitioner() {
    return dataset().partitioning() instanceof Partitioner own
        ? Optional.of(own)
        : Optional.empty();
  }

  default StorageLevel getStorageLevel() {
    return rdd().getStorageLevel();
  }

  default String toDebugString() {
    return rdd().toDebugString();
  }

  default void checkpoint() {
    rdd().checkpoint();
  }

  default boolean isCheckpointed() {
    return rdd().isCheckpointed();
  }

  default Optional<String> getCheckpointFile() {
    Option<String> folder = rdd().getCheckpointFile();
    return folder.isEmpty() ? Optional.empty() : Optional.of(folder.get());
  }

  // Transformations

  default <R> JavaRDD<R> map(Function<T, R> function) {
    return plain(each(Operator.Step.MAP, function));
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapToPair(PairFunction<T, K2, V2> function) {
    return paired(each(Operator.Step.MAP, function));
  }

  default <R> JavaDoubleRDD mapToDouble(DoubleFunction<T> function) {
    return doubles(each(Operator.Step.MAP, Adapters.boxing(function)));
  }

  default <U> JavaRDD<U> flatMap(FlatMapFunction<T, U> function) {
    return plain(each(Operator.Step.FLAT_MAP, function));
  }

  default <K2, V2> JavaPairRDD<K2, V2> flatMapToPair(PairFlatMapFunction<T, K2, V2> function) {
    return paired(each(Operator.Step.FLAT_MAP, function));
  }

  default JavaDoubleRDD flatMapToDouble(DoubleFlatMapFunction<T> function) {
    return doubles(each(Operator.Step.FLAT_MAP, function));
  }

  default <U> JavaPairRDD<U, T> keyBy(Function<T, U> key) {
    return paired(each(Operator.Step.KEY_BY, key));
  }

  default <U> JavaRDD<U> mapPartitions(FlatMapFunction<Iterator<T>, U> function) {
    return mapPartitions(function, false);
  }

  default <U> JavaRDD<U> mapPartitions(
      FlatMapFunction<Iterator<T>, U> function, boolean preservesPartitioning) {
    return plain(Partitions.map(call(), dataset(), function, preservesPartitioning));
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> function) {
    return mapPartitionsToPair(function, false);
  }

  default <K2, V2> JavaPairRDD<K2, V2> mapPartitionsToPair(
      PairFlatMapFunction<Iterator<T>, K2, V2> function, boolean preservesPartitioning) {
    return paired(Partitions.map(call(), dataset(), function, preservesPartitioning));
  }

  default JavaDoubleRDD mapPartitionsToDouble(DoubleFlatMapFunction<Iterator<T>> function) {
    return mapPartitionsToDouble(function, false);
  }

  default JavaDoubleRDD mapPartitionsToDouble(
      DoubleFlatMapFunction<Iterator<T>> function, boolean preservesPartitioning) {
    return doubles(Partitions.map(call(), dataset(), function, false));
  }

  default <R> JavaRDD<R> mapPartitionsWithIndex(
      Function2<Integer, Iterator<T>, Iterator<R>> function, boolean preservesPartitioning) {
    return plain(Partitions.mapWithIndex(call(), dataset(), function, preservesPartitioning));
  }

  /** Scala callers ask for the argument that they left out. */
  default boolean mapPartitionsWithIndex$default$2() {
    return false;
  }

  /** Each partition as one list. */
  default JavaRDD<List<T>> glom() {
    return plain(Partitions.glom(call(), dataset()));
  }

  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> key) {
    return keyBy(key).groupByKey(rdd().defaultPartitionerWith(List.of()));
  }

  default <U> JavaPairRDD<U, Iterable<T>> groupBy(Function<T, U> key, int partitions) {
    return keyBy(key).groupByKey(partitions);
  }

  default <U> JavaPairRDD<T, U> cartesian(JavaRDDLike<U, ?> other) {
    return paired(Cartesian.of(call(), dataset(), rdd().peerNode(other.rdd())));
  }

  /** Both need the same number of partitions, and of elements in each. */
  default <U> JavaPairRDD<T, U> zip(JavaRDDLike<U, ?> other) {
    return paired(Zips.zip(call(), dataset(), rdd().peerNode(other.rdd())));
  }

  default <U, V> JavaRDD<V> zipPartitions(
      JavaRDDLike<U, ?> other, FlatMapFunction2<Iterator<T>, Iterator<U>, V> function) {
    return plain(Zips.zipPartitions(call(), dataset(), rdd().peerNode(other.rdd()), function));
  }

  /** Runs a job at once, unless there is only one partition. */
  default JavaPairRDD<T, Long> zipWithIndex() {
    return paired(Zips.withIndex(call(), dataset()));
  }

  default JavaPairRDD<T, Long> zipWithUniqueId() {
    return paired(Zips.withUniqueId(call(), dataset()));
  }

  /** The command is split at white space; no shell reads it. */
  default JavaRDD<String> pipe(String command) {
    return pipe(Arrays.stream(command.split("\\s+")).filter(word -> !word.isEmpty()).toList());
  }

  default JavaRDD<String> pipe(List<String> command) {
    return pipe(command, Map.of());
  }

  default JavaRDD<String> pipe(List<String> command, Map<String, String> environment) {
    return pipe(command, environment, false, 8192);
  }

  default JavaRDD<String> pipe(
      List<String> command,
      Map<String, String> environment,
      boolean separateWorkingFolder,
      int bufferSize) {
    return pipe(command, environment, separateWorkingFolder, bufferSize, "UTF-8");
  }

  default JavaRDD<String> pipe(
      List<String> command,
      Map<String, String> environment,
      boolean separateWorkingFolder,
      int bufferSize,
      String charset) {
    Pipe pipe = new Pipe(command, environment, separateWorkingFolder, bufferSize, charset);
    return plain(call().perPartition(dataset(), false, pipe));
  }

  // Actions

  default long count() {
    return rdd().count();
  }

  default boolean isEmpty() {
    return rdd().isEmpty();
  }

  default T first() {
    return rdd().first();
  }

  default List<T> collect() {
    return rdd().collectAsJavaList();
  }

  default List<T>[] collectPartitions(int[] partitions) {
    return ApiResults.typed(
        Actions.collectPartitions(call(), dataset(), partitions).toArray(new List<?>[0]));
  }

  /** Holds one partition at a time on the driver. */
  default Iterator<T> toLocalIterator() {
    return ApiResults.typed(Actions.iterate(call(), dataset()));
  }

  /** In a task, reads a partition of a parent. On the driver, computes it by a job of its own. */
  @SuppressWarnings("NullAway") // Scala cannot say that the task may be null.
  default Iterator<T> iterator(Partition partition, @Nullable TaskContext task) {
    return CollectionConverters.asJava(rdd().iterator(partition, task));
  }

  default List<T> take(int count) {
    return ApiResults.typed(Actions.take(call(), dataset(), count));
  }

  default List<T> takeSample(boolean withReplacement, int count) {
    return takeSample(withReplacement, count, ThreadLocalRandom.current().nextLong());
  }

  default List<T> takeSample(boolean withReplacement, int count, long seed) {
    return ApiResults.typed(Samples.take(call(), dataset(), withReplacement, count, seed));
  }

  default List<T> takeOrdered(int count) {
    return ApiResults.typed(TopK.take(call(), dataset(), count, null, false));
  }

  default List<T> takeOrdered(int count, Comparator<T> order) {
    return ApiResults.typed(TopK.take(call(), dataset(), count, order, false));
  }

  default List<T> top(int count) {
    return ApiResults.typed(TopK.take(call(), dataset(), count, null, true));
  }

  default List<T> top(int count, Comparator<T> order) {
    return ApiResults.typed(TopK.take(call(), dataset(), count, order, true));
  }

  default T min(Comparator<T> order) {
    return ApiResults.typed(Folds.extreme(call(), dataset(), order, false));
  }

  default T max(Comparator<T> order) {
    return ApiResults.typed(Folds.extreme(call(), dataset(), order, true));
  }

  default T reduce(Function2<T, T, T> function) {
    return ApiResults.typed(Folds.reduce(call(), dataset(), function));
  }

  default T treeReduce(Function2<T, T, T> function) {
    return treeReduce(function, 2);
  }

  default T treeReduce(Function2<T, T, T> function, int depth) {
    return ApiResults.typed(Folds.treeReduce(call(), dataset(), function, depth));
  }

  /** Each partition starts from a copy of {@code zero}, and so does the driver. */
  default T fold(T zero, Function2<T, T, T> function) {
    return aggregate(zero, function, function);
  }

  default <U> U aggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    return ApiResults.typed(Folds.aggregate(call(), dataset(), zero, add, merge));
  }

  default <U> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge) {
    return treeAggregate(zero, add, merge, 2);
  }

  default <U> U treeAggregate(U zero, Function2<U, T, U> add, Function2<U, U, U> merge, int depth) {
    return treeAggregate(zero, add, merge, depth, false);
  }

  default <U> U treeAggregate(
      U zero,
      Function2<U, T, U> add,
      Function2<U, U, U> merge,
      int depth,
      boolean finishOnExecutor) {
    return ApiResults.typed(
        Folds.treeAggregate(call(), dataset(), zero, add, merge, depth, finishOnExecutor));
  }

  default Map<T, Long> countByValue() {
    return ApiResults.typed(KeyActions.countByValue(call(), dataset()));
  }

  default void foreach(VoidFunction<T> function) {
    Actions.forEachPartition(call(), dataset(), Adapters.onEachRecord(function));
  }

  default void foreachPartition(VoidFunction<Iterator<T>> function) {
    Actions.forEachPartition(call(), dataset(), Adapters.onPartition(function));
  }

  default void saveAsTextFile(String path) {
    rdd().saveAsTextFile(path);
  }

  default void saveAsTextFile(String path, Class<? extends CompressionCodec> codec) {
    rdd().saveAsTextFile(path, codec);
  }

  default void saveAsObjectFile(String path) {
    rdd().saveAsObjectFile(path);
  }

  // Approximate actions, whose time limits are in milliseconds

  default PartialResult<BoundedDouble> countApprox(long timeout) {
    return countApprox(timeout, 0.95);
  }

  default PartialResult<BoundedDouble> countApprox(long timeout, double confidence) {
    return ApiResults.bounded(Approximation.count(call(), dataset(), timeout, confidence));
  }

  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout) {
    return countByValueApprox(timeout, 0.95);
  }

  default PartialResult<Map<T, BoundedDouble>> countByValueApprox(long timeout, double confidence) {
    return ApiResults.boundedByKey(
        Approximation.countByValue(call(), dataset(), timeout, confidence));
  }

  /** The estimate's standard deviation is {@code accuracy} times the true count. */
  default long countApproxDistinct(double accuracy) {
    return DistinctCounts.of(call(), dataset(), accuracy);
  }

  // Asynchronous actions

  default JavaFutureAction<Long> countAsync() {
    return new BackgroundAction<>(call(), call -> Actions.count(call, dataset()));
  }

  default JavaFutureAction<List<T>> collectAsync() {
    return new BackgroundAction<>(
        call(), call -> ApiResults.typed(Actions.collect(call, dataset())));
  }

  default JavaFutureAction<List<T>> takeAsync(int count) {
    return new BackgroundAction<>(
        call(), call -> ApiResults.typed(Actions.take(call, dataset(), count)));
  }

  default JavaFutureAction<@Nullable Void> foreachAsync(VoidFunction<T> function) {
    return inBackground(Adapters.onEachRecord(function));
  }

  default JavaFutureAction<@Nullable Void> foreachPartitionAsync(
      VoidFunction<Iterator<T>> function) {
    return inBackground(Adapters.onPartition(function));
  }

  private JavaFutureAction<@Nullable Void> inBackground(Unary<?, ?> onPartition) {
    return new BackgroundAction<@Nullable Void>(
        call(),
        call -> {
          Actions.forEachPartition(call, dataset(), onPartition);
          return null;
        });
  }

  private ApiCall call() {
    return rdd().apiCall();
  }

  private PlanNode dataset() {
    return rdd().planNode();
  }

  private PlanNode each(Operator.Step step, Unary<?, ?> function) {
    ApiCall call = call();
    return call.perRecord(dataset(), step, call.checked(function));
  }

  private <U> JavaRDD<U> plain(PlanNode dataset) {
    return rdd().<U>derivedRDD(dataset).toJavaRDD();
  }

  private <K, V> JavaPairRDD<K, V> paired(PlanNode dataset) {
    return JavaPairRDD.of(context(), dataset);
  }

  private JavaDoubleRDD doubles(PlanNode dataset) {
    return new JavaDoubleRDD(context().rddOf(dataset, double.class));
  }
}
