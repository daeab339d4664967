package org.apache.spark.api.java;

import bulti.api.ApiResults;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.operators.Coalescing;
import bulti.operators.Partitions;
import bulti.operators.Samples;
import bulti.operators.SetOperations;
import bulti.operators.Sorts;
import bulti.operators.Unions;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.jspecify.annotations.Nullable;
import scala.reflect.ClassTag;

/** A distributed collection of objects. */
public class JavaRDD<T> extends AbstractJavaRDDLike<T, JavaRDD<T>> {
  private static final long serialVersionUID = 1;

  private final RDD<T> rdd;

  /** Null where the user gave none, since making one loads many of Scala's classes. */
  private final @Nullable ClassTag<T> tag;

  public JavaRDD(RDD<T> rdd, @Nullable ClassTag<T> tag) {
    this.rdd = rdd;
    this.tag = tag;
  }

  public static <T> JavaRDD<T> fromRDD(RDD<T> rdd, ClassTag<T> tag) {
    return new JavaRDD<>(rdd, tag);
  }

  /** For Scala source, which leaves the tag out. */
  public static <T> JavaRDD<T> fromRDD(RDD<T> rdd) {
    return rdd.toJavaRDD();
  }

  public static <T> RDD<T> toRDD(JavaRDD<T> rdd) {
    return rdd.rdd;
  }

  @Override
  public JavaRDD<T> wrapRDD(RDD<T> other) {
    return new JavaRDD<>(other, tag);
  }

  @Override
  public ClassTag<T> classTag() {
    return tag == null ? rdd.elementClassTag() : tag;
  }

  @Override
  public RDD<T> rdd() {
    return rdd;
  }

  public JavaRDD<T> cache() {
    return wrapRDD(rdd.cache());
  }

  public JavaRDD<T> persist(StorageLevel level) {
    return wrapRDD(rdd.persist(level));
  }

  public JavaRDD<T> unpersist() {
    return unpersist(false);
  }

  public JavaRDD<T> unpersist(boolean blocking) {
    return wrapRDD(rdd.unpersist(blocking));
  }

  public JavaRDD<T> setName(String name) {
    rdd.setName(name);
    return this;
  }

  public JavaRDD<T> filter(Function<T, Boolean> keep) {
    return like(perRecord(Operator.Step.FILTER, keep));
  }

  public JavaRDD<T> distinct() {
    return distinct(getNumPartitions());
  }

  public JavaRDD<T> distinct(int partitions) {
    return like(SetOperations.distinct(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaRDD<T> coalesce(int partitions) {
    return like(Coalescing.of(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaRDD<T> coalesce(int partitions, boolean shuffle) {
    return shuffle ? repartition(partitions) : coalesce(partitions);
  }

  public JavaRDD<T> repartition(int partitions) {
    return like(Partitions.repartition(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaRDD<T> sample(boolean withReplacement, double fraction) {
    return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
  }

  public JavaRDD<T> sample(boolean withReplacement, double fraction, long seed) {
    return like(Samples.fraction(rdd.apiCall(), rdd.planNode(), withReplacement, fraction, seed));
  }

  public JavaRDD<T> union(JavaRDD<T> other) {
    return like(Unions.of(rdd.apiCall(), List.of(rdd.planNode(), rdd.peerNode(other.rdd))));
  }

  /** The elements that both hold, each once. */
  public JavaRDD<T> intersection(JavaRDD<T> other) {
    return like(SetOperations.intersection(rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd)));
  }

  /** The elements, repeats included, that the other lacks. */
  public JavaRDD<T> subtract(JavaRDD<T> other) {
    return subtract(other, ownPartitioner());
  }

  public JavaRDD<T> subtract(JavaRDD<T> other, int partitions) {
    return subtract(other, new HashPartitioner(partitions));
  }

  public JavaRDD<T> subtract(JavaRDD<T> other, Partitioner partitioner) {
    return like(
        SetOperations.subtract(
            rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd), partitioner));
  }

  public JavaRDD<T>[] randomSplit(double[] weights) {
    return randomSplit(weights, ThreadLocalRandom.current().nextLong());
  }

  /** RDDs that share the elements out in proportion to the weights. */
  public JavaRDD<T>[] randomSplit(double[] weights, long seed) {
    List<PlanNode> parts = Samples.split(rdd.apiCall(), rdd.planNode(), weights, seed);
    return ApiResults.typed(parts.stream().map(this::like).toArray(JavaRDD<?>[]::new));
  }

  /** The keys that the function makes must be {@link Comparable}. */
  public <S> JavaRDD<T> sortBy(Function<T, S> key, boolean ascending, int partitions) {
    return like(Sorts.by(rdd.apiCall(), rdd.planNode(), key, partitions, null, ascending));
  }

  @Override
  public String toString() {
    return rdd.toString();
  }
}
