package org.apache.spark.rdd.util

import org.apache.spark.SparkContext
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.PeriodicCheckpointer

/** For an iteration whose rounds are RDDs. Those without a storage level are cached at `level`. */
private[spark] class PeriodicRDDCheckpointer[T](
    interval: Int,
    context: SparkContext,
    level: StorageLevel)
    extends PeriodicCheckpointer[RDD[T]](interval, context) {
  def this(interval: Int, context: SparkContext) = this(interval, context, StorageLevel.MEMORY_ONLY)

  override protected def persist(data: RDD[T]): Unit =
    if (data.getStorageLevel == StorageLevel.NONE) data.persist(level)

  override protected def unpersist(data: RDD[T]): Unit = data.unpersist()
  override protected def checkpoint(data: RDD[T]): Unit = data.checkpoint()
  override protected def isCheckpointed(data: RDD[T]): Boolean = data.isCheckpointed
  override protected def getCheckpointFiles(data: RDD[T]): Iterable[String] = data.getCheckpointFile
}
