package org.apache.spark.api.java;

import bulti.api.ApiResults;
import bulti.core.plan.Operator;
import bulti.operators.Approximation;
import bulti.operators.Coalescing;
import bulti.operators.Histograms;
import bulti.operators.Moments;
import bulti.operators.Partitions;
import bulti.operators.Samples;
import bulti.operators.SetOperations;
import bulti.operators.Unions;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.apache.spark.HashPartitioner;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.partial.BoundedDouble;
import org.apache.spark.partial.PartialResult;
import org.apache.spark.rdd.RDD;
import org.apache.spark.storage.StorageLevel;
import org.apache.spark.util.StatCounter;
import scala.Tuple2;
import scala.reflect.ClassTag;

/** A distributed collection of numbers, with statistics. */
public class JavaDoubleRDD extends AbstractJavaRDDLike<Double, JavaDoubleRDD> {
  private static final long serialVersionUID = 1;

  private final RDD<Object> numbers;
  private final RDD<Double> rdd;

  public JavaDoubleRDD(RDD<Object> numbers) {
    this.numbers = numbers;
    rdd = ApiResults.typed(numbers.retag(Double.class));
  }

  public static JavaDoubleRDD fromRDD(RDD<Object> numbers) {
    return new JavaDoubleRDD(numbers);
  }

  public static RDD<Object> toRDD(JavaDoubleRDD numbers) {
    return numbers.srdd();
  }

  /** The same RDD, as one of primitive doubles. */
  public RDD<Object> srdd() {
    return numbers.retag(double.class);
  }

  @Override
  public JavaDoubleRDD wrapRDD(RDD<Double> other) {
    return new JavaDoubleRDD(ApiResults.typed(other));
  }

  @Override
  public ClassTag<Double> classTag() {
    return rdd.elementClassTag();
  }

  @Override
  public RDD<Double> rdd() {
    return rdd;
  }

  public JavaDoubleRDD cache() {
    return wrapRDD(rdd.cache());
  }

  public JavaDoubleRDD persist(StorageLevel level) {
    return wrapRDD(rdd.persist(level));
  }

  public JavaDoubleRDD unpersist() {
    return unpersist(false);
  }

  public JavaDoubleRDD unpersist(boolean blocking) {
    return wrapRDD(rdd.unpersist(blocking));
  }

  public JavaDoubleRDD setName(String name) {
    rdd.setName(name);
    return this;
  }

  public JavaDoubleRDD filter(Function<Double, Boolean> keep) {
    return like(perRecord(Operator.Step.FILTER, keep));
  }

  public JavaDoubleRDD distinct() {
    return distinct(getNumPartitions());
  }

  public JavaDoubleRDD distinct(int partitions) {
    return like(SetOperations.distinct(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaDoubleRDD coalesce(int partitions) {
    return like(Coalescing.of(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaDoubleRDD coalesce(int partitions, boolean shuffle) {
    return shuffle ? repartition(partitions) : coalesce(partitions);
  }

  public JavaDoubleRDD repartition(int partitions) {
    return like(Partitions.repartition(rdd.apiCall(), rdd.planNode(), partitions));
  }

  public JavaDoubleRDD sample(boolean withReplacement, Double fraction) {
    return sample(withReplacement, fraction, ThreadLocalRandom.current().nextLong());
  }

  public JavaDoubleRDD sample(boolean withReplacement, Double fraction, long seed) {
    return like(Samples.fraction(rdd.apiCall(), rdd.planNode(), withReplacement, fraction, seed));
  }

  public JavaDoubleRDD union(JavaDoubleRDD other) {
    return like(Unions.of(rdd.apiCall(), List.of(rdd.planNode(), rdd.peerNode(other.rdd))));
  }

  /** The elements that both hold, each once. */
  public JavaDoubleRDD intersection(JavaDoubleRDD other) {
    return like(SetOperations.intersection(rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd)));
  }

  /** The elements, repeats included, that the other lacks. */
  public JavaDoubleRDD subtract(JavaDoubleRDD other) {
    return subtract(other, ownPartitioner());
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other, int partitions) {
    return subtract(other, new HashPartitioner(partitions));
  }

  public JavaDoubleRDD subtract(JavaDoubleRDD other, Partitioner partitioner) {
    return like(
        SetOperations.subtract(
            rdd.apiCall(), rdd.planNode(), rdd.peerNode(other.rdd), partitioner));
  }

  @Override
  public Double first() {
    return rdd.first();
  }

  public Double sum() {
    return Moments.sum(rdd.apiCall(), rdd.planNode());
  }

  public Double min() {
    return min(Comparator.naturalOrder());
  }

  public Double max() {
    return max(Comparator.naturalOrder());
  }

  /** All the statistics, from one job. */
  public StatCounter stats() {
    return new StatCounter(Moments.of(rdd.apiCall(), rdd.planNode()));
  }

  public Double mean() {
    return stats().mean();
  }

  public Double variance() {
    return stats().variance();
  }

  public Double popVariance() {
    return stats().popVariance();
  }

  public Double sampleVariance() {
    return stats().sampleVariance();
  }

  public Double stdev() {
    return stats().stdev();
  }

  public Double popStdev() {
    return stats().popStdev();
  }

  public Double sampleStdev() {
    return stats().sampleStdev();
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout) {
    return meanApprox(timeout, 0.95);
  }

  public PartialResult<BoundedDouble> meanApprox(long timeout, Double confidence) {
    return ApiResults.bounded(
        Approximation.mean(rdd.apiCall(), rdd.planNode(), timeout, confidence));
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout) {
    return sumApprox(timeout, 0.95);
  }

  public PartialResult<BoundedDouble> sumApprox(long timeout, Double confidence) {
    return ApiResults.bounded(
        Approximation.sum(rdd.apiCall(), rdd.planNode(), timeout, confidence));
  }

  /** The edges and counts of equal buckets from the least number to the greatest. */
  public Tuple2<double[], long[]> histogram(int buckets) {
    return Histograms.even(rdd.apiCall(), rdd.planNode(), buckets);
  }

  /** A bucket holds its lower edge; the last holds its upper edge too. */
  public long[] histogram(double[] edges) {
    return Histograms.count(rdd.apiCall(), rdd.planNode(), edges, false);
  }

  public long[] histogram(Double[] edges, boolean evenBuckets) {
    double[] unboxed = Arrays.stream(edges).mapToDouble(Double::doubleValue).toArray();
    return Histograms.count(rdd.apiCall(), rdd.planNode(), unboxed, evenBuckets);
  }
}
