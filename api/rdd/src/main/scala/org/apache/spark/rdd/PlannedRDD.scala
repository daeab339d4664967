package org.apache.spark.rdd

import java.util.{List => JavaList}

import scala.reflect.ClassTag

import bulti.api.RunningContext
import bulti.core.plan.{CallSite, PlanNode}
import bulti.operators.{Actions, ApiCall}
import org.apache.spark._

/** An RDD that the engine computes by itself. In a task it is little but the id of a dataset. */
@SerialVersionUID(1L)
private[spark] abstract class NativeRDD[T](
    sc: SparkContext,
    tag: ClassTag[T],
    rddId: Int,
    place: CallSite)
    extends RDD[T](sc, null, tag, rddId, place) {

  /** Travels, for a child's `compute` that asks for its parent's partitions. */
  @volatile private[this] var listedCount = -1

  override def compute(split: Partition, context: TaskContext): Iterator[T] =
    readDataset(id, split, context)

  override def getPartitions: Array[Partition] =
    Array.tabulate(plannedCount())(new NumberedPartition(id, _))

  override def getPreferredLocations(split: Partition): Seq[String] = plannedHosts(split)

  private[rdd] final def plannedCount(): Int = {
    if (listedCount < 0) listedCount = planNode.partitions()
    listedCount
  }

  private[rdd] final def readDataset(dataset: Int, split: Partition, task: TaskContext) =
    openPartition(dataset, split, task).getOrElse {
      throw RunningContext.refuse(
        s"A task reads the RDD from $creationPlace, which is not among its stage's narrow" +
          " dependencies. Pass it to the constructor of RDD, or name it in getDependencies.")
    }
}

/** What the built-in operators return: an RDD that is made for its node. */
@SerialVersionUID(1L)
private[spark] final class PlannedRDD[T](
    sc: SparkContext,
    made: PlanNode,
    tag: ClassTag[T],
    elements: Class[_])
    extends NativeRDD[T](sc, tag, made.id(), made.site()) {
  settlePlanNode(made)

  /** Travels, for a child's `compute` that asks where its parent's keys are. */
  private[this] val placement: Partitioner = made.partitioning() match {
    case own: Partitioner => own
    case _ => null
  }

  override def partitioner: Option[Partitioner] = Option(placement)

  override def getDependencies: Seq[Dependency[_]] = Lineages.dependenciesOf(context, planNode)

  override def equals(other: Any): Boolean = other match {
    case that: PlannedRDD[_] => (this eq that) || sharesNodeWith(that)
    case _ => false
  }

  override def hashCode(): Int = id

  override private[spark] def elementClass: Class[_] = elements

  /** Java passes no tag, since making one loads many of Scala's classes. */
  override private[spark] def elementClassTag: ClassTag[T] =
    if (tag == null) ClassTag(elements) else tag

  override private[spark] def collectAsJavaList(): JavaList[T] =
    Actions.collect(apiCall, planNode).asInstanceOf[JavaList[T]]

  override private[rdd] def listsWithoutRecursion: Boolean = true

  override private[rdd] def lineageParents: Seq[RDD[_]] = Nil

  override private[rdd] def countPartitions(): Int = plannedCount()

  override private[rdd] def kindOfRDD: String =
    if (!hasPlanNode) "RDD"
    else if (!isCheckpointed) Lineages.kindOf(planNode)
    else if (getCheckpointFile.isDefined) "ReliableCheckpointRDD"
    else "LocalCheckpointRDD"

  private def sharesNodeWith(that: PlannedRDD[_]): Boolean =
    hasPlanNode && that.hasPlanNode && (planNode eq that.planNode)
}

/**
 * One of Spark's RDD classes that programs make, set up and extend. It is composed from operators
 * when it is first used. A subclass's `compute` runs in tasks, and reads the composed dataset when
 * it calls the one here.
 */
@SerialVersionUID(1L)
private[spark] abstract class ComposedRDD[T](sc: SparkContext, tag: ClassTag[T])
    extends NativeRDD[T](sc, tag, sc.newRddId(), sc.running.site()) {
  @transient @volatile private[this] var composed: RDD[T] = _
  @volatile private[this] var composedId = id

  /** Makes the dataset. The parents have their nodes. */
  private[rdd] def composeNode(call: ApiCall): PlanNode

  /** Whether the RDD is of Spark's own class. */
  private[rdd] def isUnextended: Boolean

  override def compute(split: Partition, context: TaskContext): Iterator[T] =
    readDataset(composedId, split, context)

  override def getPartitions: Array[Partition] =
    if (isUnextended) super.getPartitions else composedRDD.partitions

  override def getPreferredLocations(split: Partition): Seq[String] =
    if (isUnextended) plannedHosts(split) else composedRDD.preferredLocations(split)

  override def getDependencies: Seq[Dependency[_]] = Nil

  override def clearDependencies(): Unit = composed = null

  override private[spark] def collectAsJavaList(): JavaList[T] =
    if (isUnextended) Actions.collect(apiCall, planNode).asInstanceOf[JavaList[T]]
    else super.collectAsJavaList()

  override private[rdd] def listsWithoutRecursion: Boolean =
    isUnextended || super.listsWithoutRecursion

  override private[rdd] def countPartitions(): Int =
    if (isUnextended) plannedCount() else super.countPartitions()

  override private[rdd] def makePlanNode(): PlanNode =
    if (isUnextended) composeNode(context.running.call(creationPlace)).renumbered(id)
    else nodeForCompute(Lineages.oneToOne(composedRDD))

  /** Refuses a setter that comes too late to count. */
  private[rdd] final def requireUnused(setter: String): Unit =
    if (hasPlanNode || composed != null) {
      throw new IllegalStateException(s"$this is in use already. Call $setter before that.")
    }

  /** Only a subclass needs it, and its callers hold the RDD's lock or come after those that do. */
  private def composedRDD: RDD[T] = {
    if (composed == null) {
      val node = composeNode(context.running.call(creationPlace))
      composedId = node.id()
      composed = context.rddOf[T](node)(elementClassTag)
    }
    composed
  }
}

/** A partition of a built-in RDD. */
@SerialVersionUID(1L)
private[spark] final class NumberedPartition(val rddId: Int, override val index: Int)
    extends Partition {
  override def equals(other: Any): Boolean = other match {
    case that: NumberedPartition => rddId == that.rddId && index == that.index
    case _ => false
  }

  override def hashCode(): Int = index

  override def toString: String = s"Partition $index of RDD $rddId"
}
