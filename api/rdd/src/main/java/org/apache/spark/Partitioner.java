package org.apache.spark;

import bulti.api.ScalaValues;
import bulti.core.plan.Partitioning;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Places keys in partitions. RDDs whose partitioners are equal join without a shuffle. */
public abstract class Partitioner implements Partitioning {
  private static final long serialVersionUID = 1;

  public Partitioner() {}

  /** The partitioner that a by-key operation on these RDDs uses when it is given none. */
  public static Partitioner defaultPartitioner(RDD<?> rdd, Seq<RDD<?>> others) {
    return rdd.defaultPartitioner(ScalaValues.list(others));
  }

  @Override
  public abstract int numPartitions();

  @Override
  public abstract int getPartition(@Nullable Object key);
}
