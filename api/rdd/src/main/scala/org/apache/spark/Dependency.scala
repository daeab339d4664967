package org.apache.spark

import java.util.concurrent.atomic.AtomicInteger

import scala.jdk.CollectionConverters._

import bulti.core.plan.Partitioning
import bulti.operators.KeyMap
import org.apache.spark.rdd.RDD
import org.apache.spark.serializer.Serializer

/** How an RDD is made from one of its parents. */
@SerialVersionUID(1L)
abstract class Dependency[T] extends Serializable {
  def rdd: RDD[T]
}

/** Each partition reads a few of the parent's, in the same task. */
@SerialVersionUID(1L)
abstract class NarrowDependency[T](parentRDD: RDD[T]) extends Dependency[T] {

  /** The parent's partitions that this one reads. */
  def getParents(partitionId: Int): Seq[Int]

  override def rdd: RDD[T] = parentRDD
}

/** Each partition reads the parent's with the same number. */
@SerialVersionUID(1L)
class OneToOneDependency[T](rdd: RDD[T]) extends NarrowDependency[T](rdd) {
  override def getParents(partitionId: Int): List[Int] = List(partitionId)
}

/** `length` partitions from `outStart` read one each of the parent's from `inStart`. */
@SerialVersionUID(1L)
class RangeDependency[T](rdd: RDD[T], inStart: Int, outStart: Int, length: Int)
    extends NarrowDependency[T](rdd) {
  override def getParents(partitionId: Int): List[Int] =
    List(partitionId - outStart).filter(offset => offset >= 0 && offset < length).map(_ + inStart)
}

/** Describes a shuffle to a program that looks at a lineage. `ShuffledRDD` makes one happen. */
@SerialVersionUID(1L)
class ShuffleDependency[K, V, C](
    @transient private val pairs: RDD[_ <: Product2[K, V]],
    val partitioner: Partitioner,
    val serializer: Serializer = Option(SparkEnv.get()).map(_.serializer()).orNull,
    val keyOrdering: Option[Ordering[K]] = None,
    val aggregator: Option[Aggregator[K, V, C]] = None,
    val mapSideCombine: Boolean = false)
    extends Dependency[Product2[K, V]] {

  /** Tells dependencies apart. It is no stage's id. */
  val shuffleId: Int = ShuffleDependency.nextId.getAndIncrement()

  override def rdd: RDD[Product2[K, V]] = pairs.asInstanceOf[RDD[Product2[K, V]]]
}

object ShuffleDependency {
  private val nextId = new AtomicInteger

  private[spark] def of(pairs: RDD[_], placing: Partitioning): Dependency[_] = {
    val partitioner = placing match {
      case own: Partitioner => own
      case hidden => new HashPartitioner(hidden.numPartitions())
    }
    new ShuffleDependency[Any, Any, Any](pairs.asInstanceOf[RDD[(Any, Any)]], partitioner)
  }
}

/** The functions that combine a key's values. Its own two methods hold every key in memory. */
case class Aggregator[K, V, C](
    createCombiner: V => C,
    mergeValue: (C, V) => C,
    mergeCombiners: (C, C) => C) {

  def combineValuesByKey(
      iter: Iterator[_ <: Product2[K, V]],
      context: TaskContext): Iterator[(K, C)] = combine(iter, createCombiner, mergeValue)

  def combineCombinersByKey(
      iter: Iterator[_ <: Product2[K, C]],
      context: TaskContext): Iterator[(K, C)] = combine[C](iter, identity, mergeCombiners)

  private def combine[A](pairs: Iterator[Product2[K, A]], create: A => C, add: (C, A) => C) = {
    val combined = new KeyMap[K, Some[C]]
    for (pair <- pairs) {
      val earlier = Option(combined.get(pair._1)).flatten
      combined.put(pair._1, Some(earlier.fold(create(pair._2))(add(_, pair._2))))
    }
    combined.asScala.iterator.map { case (key, value) => (key, value.value) }
  }
}
