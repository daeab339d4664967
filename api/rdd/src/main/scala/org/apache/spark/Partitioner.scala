package org.apache.spark

import scala.jdk.CollectionConverters._
import scala.reflect.ClassTag

import bulti.core.key.ScalaOrderings
import bulti.core.plan.Partitioning
import bulti.operators.{RangeBounds, RangePartitioning}
import org.apache.spark.rdd.{RDD, ShuffledRDD}

/** Places keys in partitions. RDDs whose partitioners are equal join without a shuffle. */
@SerialVersionUID(1L)
abstract class Partitioner extends Partitioning {
  def numPartitions: Int

  def getPartition(key: Any): Int
}

object Partitioner {

  /** The partitioner that a by-key operation on these RDDs uses when it is given none. */
  def defaultPartitioner(rdd: RDD[_], others: RDD[_]*): Partitioner =
    rdd.defaultPartitionerWith(others.asJava)
}

/** Places keys in ranges of about equal size. Making one runs a job that samples the RDD. */
@SerialVersionUID(1L)
class RangePartitioner[K, V] private[spark] (
    ranges: RangeBounds,
    val samplePointsPerPartitionHint: Int)
    extends Partitioner
    with RangePartitioning {

  def this(
      partitions: Int,
      rdd: RDD[_ <: Product2[K, V]],
      ascending: Boolean = true,
      samplePointsPerPartitionHint: Int = 20)(implicit ordering: Ordering[K], kt: ClassTag[K]) =
    this(
      RangeBounds.sample(
        rdd.apiCall,
        ShuffledRDD.tuplesOf(rdd),
        partitions,
        ScalaOrderings.comparator(ordering),
        ascending,
        samplePointsPerPartitionHint),
      samplePointsPerPartitionHint
    )

  def this(partitions: Int, rdd: RDD[_ <: Product2[K, V]], ascending: Boolean)(implicit
      ordering: Ordering[K],
      kt: ClassTag[K]) = this(partitions, rdd, ascending, 20)

  /** For Bulti's own classes. */
  override def bounds(): RangeBounds = ranges

  override def numPartitions: Int = ranges.partitions()

  override def getPartition(key: Any): Int = ranges.partitionOf(key)

  override def equals(other: Any): Boolean = other match {
    case that: RangePartitioner[_, _] => ranges.equals(that.bounds())
    case _ => false
  }

  override def hashCode(): Int = ranges.hashCode()
}
