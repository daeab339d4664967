package org.apache.spark.rdd

import java.util.{Iterator => JavaIterator}

import scala.jdk.CollectionConverters._

import bulti.api.ScalaFunctions
import bulti.core.plan.{PartitionFunction, PlanNode}
import bulti.core.task.TaskScope
import bulti.operators.OwnPartitions
import org.apache.spark.{Dependency, NarrowDependency, OneToOneDependency, Partition, TaskContext}

/** Makes the node of an RDD whose `compute` is the user's. */
private[rdd] object SubclassPlan {

  def of(rdd: RDD[_], dependencies: Seq[Dependency[_]]): PlanNode = {
    // No public method reads a shuffle, so compute cannot be after one.
    val narrow = (if (dependencies.isEmpty) undeclared(rdd) else dependencies).collect {
      case each: NarrowDependency[_] => each
    }.toVector
    val layout = new OwnPartitions.Layout {
      override def partitions() = rdd.partitions.toSeq.asJava

      override def hosts() =
        rdd.listPreferredHosts().toSeq.map(Option(_).getOrElse(Nil).map(hostOf).asJava).asJava

      override def partitionsOf(parent: Int) = narrow(parent).rdd.partitions.toSeq.asJava

      override def reads(partition: Int, parent: Int) = narrow(parent).getParents(partition).toArray
    }
    // A subclass that is used in its own constructor may not have set its partitioner yet.
    val partitioner = Option(rdd.partitioner).flatten.orNull
    val parents = narrow.map(each => rdd.peerNode(each.rdd)).asJava
    val call = rdd.context.running.call(rdd.creationPlace)
    call.wired(parents, new OwnPartitions(layout), new Compute(rdd), partitioner).renumbered(rdd.id)
  }

  /**
   * Spark lets an RDD that declares no dependency read those that it holds, shuffles aside. A later
   * RDD that has no node yet may be its child.
   */
  private def undeclared(rdd: RDD[_]): Seq[Dependency[_]] =
    OwnPartitions
      .heldBy(rdd, part => part.isInstanceOf[RDD[_]] && (part ne rdd))
      .asScala
      .toList
      .collect {
        case held: RDD[_] if held.hasPlanNode || held.id < rdd.id => new OneToOneDependency(held)
      }

  /** A location may also name an executor on a host, or a copy in HDFS's cache. */
  private def hostOf(location: String): String =
    if (location.startsWith("executor_")) location.stripPrefix("executor_").takeWhile(_ != '_')
    else location.stripPrefix("hdfs_cache_")

  @SerialVersionUID(1L)
  private final class Compute(rdd: RDD[_]) extends PartitionFunction {
    override def apply(
        partition: Int,
        inputs: PartitionFunction.Inputs,
        scope: TaskScope): JavaIterator[_ <: AnyRef] = {
      val split = OwnPartitions.of(inputs).asInstanceOf[Partition]
      ScalaFunctions.toJava(rdd.compute(split, TaskContext.get()).asInstanceOf[Iterator[AnyRef]])
    }
  }
}
