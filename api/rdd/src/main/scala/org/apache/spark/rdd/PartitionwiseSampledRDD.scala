package org.apache.spark.rdd

import scala.reflect.ClassTag

import org.apache.spark.{Partition, Partitioner, TaskContext}
import org.apache.spark.util.random.RandomSampler

/** What a sampler picks from each partition of an RDD. For Apache's MLlib. */
private[spark] class PartitionwiseSampledRDD[T: ClassTag, U: ClassTag](
    parent: RDD[T],
    sampler: RandomSampler[T, U],
    preservesPartitioning: Boolean,
    seed: Long)
    extends RDD[U](parent) {
  override val partitioner: Option[Partitioner] =
    parent.partitioner.filter(_ => preservesPartitioning)

  override protected def getPartitions: Array[Partition] = firstParent[T].partitions

  override def compute(split: Partition, context: TaskContext): Iterator[U] = {
    val own = sampler.clone
    own.setSeed(new java.util.SplittableRandom(seed).nextLong() + split.index)
    own.sample(firstParent[T].iterator(split, context))
  }
}
