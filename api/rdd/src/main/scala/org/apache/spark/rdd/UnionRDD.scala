package org.apache.spark.rdd

import java.io.ObjectOutputStream

import scala.jdk.CollectionConverters._
import scala.reflect.{classTag, ClassTag}

import bulti.core.plan.PlanNode
import bulti.operators.{ApiCall, Parallelized, Unions}
import org.apache.spark.{Dependency, RangeDependency, SparkContext}

/** The partitions of several RDDs, end to end. */
@SerialVersionUID(1L)
class UnionRDD[T: ClassTag](sc: SparkContext, var rdds: Seq[RDD[T]])
    extends ComposedRDD[T](sc, classTag[T]) {

  override def getDependencies: Seq[Dependency[_]] = {
    val starts = rdds.scanLeft(0)(_ + _.getNumPartitions)
    rdds
      .lazyZip(starts)
      .map((rdd, start) => new RangeDependency(rdd, 0, start, rdd.getNumPartitions))
      .toList
  }

  override def clearDependencies(): Unit = {
    super.clearDependencies()
    rdds = null
  }

  override private[rdd] def lineageParents: Seq[RDD[_]] = if (rdds == null) Nil else rdds

  override private[rdd] def isUnextended: Boolean = getClass == classOf[UnionRDD[_]]

  override private[rdd] def composeNode(call: ApiCall): PlanNode =
    if (rdds.isEmpty) Parallelized.empty(call) else Unions.endToEnd(call, rdds.map(peerNode).asJava)

  /** A chain of unions may be long, so a parent that is one travels without its own parents. */
  private def writeObject(out: ObjectOutputStream): Unit = {
    val fields = out.putFields()
    fields.put("rdds", Option(rdds).map(_.map(withoutParents)).orNull)
    out.writeFields()
  }

  private def withoutParents(parent: RDD[T]): RDD[T] = parent match {
    case union: UnionRDD[T] if union.isUnextended && union.hasPlanNode =>
      union.context.rddOf[T](union.planNode)
    case other => other
  }
}
