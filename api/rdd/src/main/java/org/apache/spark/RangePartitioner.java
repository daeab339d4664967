package org.apache.spark;

import bulti.operators.RangeBounds;
import bulti.operators.RangePartitioning;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.Product2;
import scala.math.Ordering;
import scala.reflect.ClassTag;

/** Places keys in ranges of about equal size. Making one runs a job that samples the RDD. */
public class RangePartitioner<K, V> extends Partitioner implements RangePartitioning {
  private static final long serialVersionUID = 1;

  private final RangeBounds bounds;

  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> rdd,
      boolean ascending,
      Ordering<K> order,
      ClassTag<K> keyTag) {
    this(partitions, rdd, ascending, 1, order, keyTag);
  }

  public RangePartitioner(
      int partitions,
      RDD<? extends Product2<K, V>> rdd,
      boolean ascending,
      int samplesPerPartition,
      Ordering<K> order,
      ClassTag<K> keyTag) {
    this(
        RangeBounds.sample(
            rdd.call(), rdd.dataset(), partitions, order, ascending, samplesPerPartition));
  }

  /** For Bulti's own classes. */
  public RangePartitioner(RangeBounds bounds) {
    this.bounds = bounds;
  }

  /** For Bulti's own classes. */
  @Override
  public RangeBounds bounds() {
    return bounds;
  }

  @Override
  public int numPartitions() {
    return bounds.partitions();
  }

  @Override
  public int getPartition(@Nullable Object key) {
    return bounds.partitionOf(key);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RangePartitioner<?, ?> that && bounds.equals(that.bounds);
  }

  @Override
  public int hashCode() {
    return bounds.hashCode();
  }
}
