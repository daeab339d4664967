package org.apache.spark.rdd

import java.util.{Collections, IdentityHashMap}

import scala.collection.mutable
import scala.jdk.CollectionConverters._

import bulti.api.GroupSeq
import bulti.core.plan.{Operator, PlanNode, Routes}
import bulti.operators.{Lineage, Parallelized, Progression}
import org.apache.spark._

/** Walks RDDs' dependencies without recursion, and tells a plan in Spark's terms. */
private[rdd] object Lineages {

  /** Gives the RDD and its ancestors their nodes. */
  def plan(last: RDD[_]): Unit = {
    last.context // In a task this refuses.
    ancestorsFirst(last)(_.hasPlanNode)(_.settlePlanNode(null))
  }

  /** Visits the RDDs that are not done, each after its parents. */
  def ancestorsFirst(last: RDD[_])(isDone: RDD[_] => Boolean)(visit: RDD[_] => Any): Unit = {
    val seen = Collections.newSetFromMap(new IdentityHashMap[RDD[_], java.lang.Boolean])
    val open = mutable.Stack.empty[(RDD[_], Iterator[RDD[_]])]
    def enter(rdd: RDD[_]): Unit =
      if (!isDone(rdd) && seen.add(rdd)) open.push((rdd, rdd.lineageParents.iterator))
    enter(last)
    while (open.nonEmpty) {
      if (open.top._2.hasNext) enter(open.top._2.next()) else visit(open.pop()._1)
    }
  }

  def oneToOne(parent: RDD[_]): Seq[Dependency[_]] = List(new OneToOneDependency(parent))

  /** The dependencies of an RDD that is read from its checkpoint. */
  def onCheckpoint(rdd: RDD[_]): Seq[Dependency[_]] = rdd.planNode.operator() match {
    case read: Operator.Read =>
      oneToOne(rdd.derivedRDD[Any](rdd.apiCall.read(read.source())))
    case _ => Nil
  }

  def dependenciesOf(context: SparkContext, made: PlanNode): Seq[Dependency[_]] = {
    val node = shown(made)
    node.parents().asScala.toList.zipWithIndex.map { case (parent, side) =>
      val rdd = context.existingRDD(parent)
      node.operator() match {
        case byKey: Operator.ByKey if node.isShuffled(side) =>
          ShuffleDependency.of(rdd, byKey.partitioning().original())
        case _ if node.routes().isInstanceOf[Routes.Aligned] => new OneToOneDependency(rdd)
        case _ => new RoutedDependency(rdd, node.routes(), side)
      }
    }
  }

  def describe(rdd: RDD[_]): String =
    Lineage.describe(
      rdd.planNode,
      { node =>
        val each = rdd.context.existingRDD(node)
        val level = each.getStorageLevel
        s"$each [${if (level.isValid) level.description else ""}]"
      })

  def kindOf(node: PlanNode): String = node.operator() match {
    case read: Operator.Read =>
      read.source() match {
        case _: Parallelized | _: Progression => "ParallelCollectionRDD"
        case _ => "HadoopRDD"
      }
    case byKey: Operator.ByKey if byKey.shuffled().size() > 1 => "CoGroupedRDD"
    case _ if shown(node).isShuffled(0) => "ShuffledRDD"
    case _ =>
      node.site().operation() match {
        case "union" => "UnionRDD"
        case "coalesce" => "CoalescedRDD"
        case "cartesian" => "CartesianRDD"
        case "zip" | "zipPartitions" => "ZippedPartitionsRDD2"
        case "zipWithIndex" => "ZippedWithIndexRDD"
        case "sample" => "PartitionwiseSampledRDD"
        case "pipe" => "PipedRDD"
        case _ => "MapPartitionsRDD"
      }
  }

  /** To a program, the step that makes a group a Scala collection is part of the grouping. */
  private def shown(node: PlanNode): PlanNode = node.operator() match {
    case step: Operator.PerRecord
        if GroupSeq
          .isViewing(step.function().original()) && node.parents().get(0).parents().size() == 1 =>
      node.parents().get(0)
    case _ => node
  }

  private final class RoutedDependency[T](parent: RDD[T], routes: Routes, side: Int)
      extends NarrowDependency[T](parent) {
    override def getParents(partitionId: Int): Seq[Int] =
      routes.inputs(partitionId).asScala.toList.filter(_.parent() == side).map(_.partition())
  }
}
