package org.apache.spark.rdd

import scala.collection.mutable.ArrayBuffer
import scala.reflect.ClassTag

import org.apache.spark.{Dependency, NarrowDependency, Partition, TaskContext}

/** An RDD whose partitions each read some of its parent's, one after another. */
@SerialVersionUID(1L)
private[spark] abstract class RegroupingRDD[T: ClassTag](@transient private var source: RDD[T])
    extends RDD[T](source.context, Nil) {

  private[rdd] def groupsOf(parent: RDD[T]): Seq[PartitionGroup]

  override protected def getPartitions: Array[Partition] =
    groupsOf(source).zipWithIndex.map { case (group, index) =>
      new RegroupingRDD.Members(index, group.partitions.toArray, group.prefLoc)
    }.toArray

  override protected def getDependencies: Seq[Dependency[_]] = List(new NarrowDependency(source) {
    override def getParents(partitionId: Int): Seq[Int] =
      members(partitions(partitionId)).parents.toSeq.map(_.index)
  })

  override protected def getPreferredLocations(split: Partition): Seq[String] =
    members(split).host.toList

  override def compute(split: Partition, context: TaskContext): Iterator[T] =
    members(split).parents.iterator.flatMap(firstParent[T].iterator(_, context))

  override protected def clearDependencies(): Unit = source = null

  private def members(split: Partition) = split.asInstanceOf[RegroupingRDD.Members]
}

private object RegroupingRDD {
  @SerialVersionUID(1L)
  final class Members(val index: Int, val parents: Array[Partition], val host: Option[String])
      extends Partition
}

/** The partitions of an RDD whose numbers pass a filter. No task runs for the others. */
@SerialVersionUID(1L)
class PartitionPruningRDD[T: ClassTag](
    prev: RDD[T],
    @transient private val partitionFilterFunc: Int => Boolean)
    extends RegroupingRDD[T](prev) {

  override private[rdd] def groupsOf(parent: RDD[T]): Seq[PartitionGroup] =
    parent.partitions.toSeq.filter(each => partitionFilterFunc(each.index)).map { kept =>
      val group = new PartitionGroup
      group.partitions += kept
      group
    }
}

object PartitionPruningRDD {
  def create[T](rdd: RDD[T], partitionFilterFunc: Int => Boolean): PartitionPruningRDD[T] =
    new PartitionPruningRDD[T](rdd, partitionFilterFunc)(rdd.elementClassTag)
}

/** What `coalesce` returns when the program chooses the groups. */
@SerialVersionUID(1L)
private[spark] final class GroupedPartitionsRDD[T: ClassTag](
    prev: RDD[T],
    maxPartitions: Int,
    @transient private val coalescer: PartitionCoalescer)
    extends RegroupingRDD[T](prev) {
  require(maxPartitions > 0, s"The number of partitions must be positive, but got $maxPartitions.")

  override private[rdd] def groupsOf(parent: RDD[T]): Seq[PartitionGroup] =
    coalescer.coalesce(maxPartitions, parent).toSeq

  override private[rdd] def kindOfRDD: String = "CoalescedRDD"
}

/** Chooses which partitions `coalesce` puts together. */
trait PartitionCoalescer {
  def coalesce(maxPartitions: Int, parent: RDD[_]): Array[PartitionGroup]
}

/** Partitions that become one, and the host on which that would best be computed. */
class PartitionGroup(val prefLoc: Option[String] = None) {
  val partitions: ArrayBuffer[Partition] = ArrayBuffer.empty

  def numPartitions: Int = partitions.size
}
