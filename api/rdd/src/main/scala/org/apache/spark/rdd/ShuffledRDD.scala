package org.apache.spark.rdd

import scala.jdk.CollectionConverters._
import scala.reflect.{classTag, ClassTag}

import bulti.api.GroupSeq
import bulti.core.closure.ScalaUnary
import bulti.core.key.ScalaOrderings
import bulti.core.plan.{Arrangement, PlanNode}
import bulti.core.plan.Operator.Step
import bulti.operators.{Aggregations, ApiCall, Sorts}
import org.apache.spark._
import org.apache.spark.serializer.Serializer

/** A shuffle, even of pairs that are placed this way already. Set it up before it is used. */
@SerialVersionUID(1L)
class ShuffledRDD[K: ClassTag, V: ClassTag, C: ClassTag](
    @transient var prev: RDD[_ <: Product2[K, V]],
    part: Partitioner)
    extends ComposedRDD[(K, C)](prev.context, classTag[(K, C)]) {
  @transient private var ordering: Ordering[K] = _
  @transient private var aggregator: Aggregator[K, V, C] = _
  private var combinesOnMapSide = false

  /** It is not used: `spark.serializer` decides for every shuffle. */
  def setSerializer(serializer: Serializer): ShuffledRDD[K, V, C] = this

  def setKeyOrdering(keyOrdering: Ordering[K]): ShuffledRDD[K, V, C] =
    set("setKeyOrdering") { ordering = keyOrdering }

  def setAggregator(aggregator: Aggregator[K, V, C]): ShuffledRDD[K, V, C] =
    set("setAggregator") { this.aggregator = aggregator }

  def setMapSideCombine(mapSideCombine: Boolean): ShuffledRDD[K, V, C] =
    set("setMapSideCombine") { combinesOnMapSide = mapSideCombine }

  override val partitioner: Some[Partitioner] = Some(part)

  override def getDependencies: Seq[Dependency[_]] = List(
    new ShuffleDependency[K, V, C](
      prev,
      part,
      keyOrdering = Option(ordering),
      aggregator = Option(aggregator),
      mapSideCombine = combinesOnMapSide))

  override def clearDependencies(): Unit = {
    super.clearDependencies()
    prev = null
  }

  override private[rdd] def lineageParents: Seq[RDD[_]] = Option(prev).toList

  override private[rdd] def isUnextended: Boolean = getClass == classOf[ShuffledRDD[_, _, _]]

  override private[rdd] def composeNode(call: ApiCall): PlanNode = {
    require(aggregator != null || !combinesOnMapSide, "setMapSideCombine needs setAggregator.")
    // A step that may change keys forgets the partitioner.
    val pairs =
      if (prev.partitioner.contains(part)) prev.map(ShuffledRDD.asTuple).planNode
      else ShuffledRDD.tuplesOf(prev)
    val combined = Option(aggregator).map { functions =>
      val create = new ScalaUnary(context.clean(functions.createCombiner))
      val (add, merge) = (cleanBinary(functions.mergeValue), cleanBinary(functions.mergeCombiners))
      val arrangement = new Arrangement.Combined(create, add, merge, combinesOnMapSide)
      Aggregations.combine(call, pairs, part, arrangement)
    }
    if (ordering == null) combined.getOrElse(call.byKey(pairs, part, new Arrangement.AsWritten))
    else {
      val order = ScalaOrderings.comparator(ordering)
      Sorts.withinPartitions(call, combined.getOrElse(pairs), part, order, true)
    }
  }

  private def set(setter: String)(change: => Unit): ShuffledRDD[K, V, C] = {
    requireUnused(setter)
    change
    this
  }
}

private[spark] object ShuffledRDD {
  def holdsTuples(pairs: RDD[_]): Boolean = pairs.elementClass == classOf[(_, _)]

  /** The engine's pairs are tuples, and a program's may be any `Product2`. */
  def tuplesOf(pairs: RDD[_ <: Product2[_, _]]): PlanNode =
    if (holdsTuples(pairs)) pairs.planNode else pairs.map(asTuple).planNode

  private def asTuple(pair: Product2[_, _]): (Any, Any) = (pair._1, pair._2)
}

/** For each key, an array with a group of values from each of any number of RDDs. */
@SerialVersionUID(1L)
class CoGroupedRDD[K: ClassTag](
    @transient var rdds: Seq[RDD[_ <: Product2[K, _]]],
    part: Partitioner)
    extends ComposedRDD[(K, Array[Iterable[_]])](
      rdds.head.context,
      classTag[(K, Array[Iterable[_]])]) {

  /** It is not used: `spark.serializer` decides for every shuffle. */
  def setSerializer(serializer: Serializer): CoGroupedRDD[K] = this

  override val partitioner: Some[Partitioner] = Some(part)

  override def getDependencies: Seq[Dependency[_]] = lineageParents.map { rdd =>
    if (rdd.partitioner.contains(part)) new OneToOneDependency(rdd)
    else ShuffleDependency.of(rdd, part)
  }

  override def clearDependencies(): Unit = {
    super.clearDependencies()
    rdds = null
  }

  override private[rdd] def lineageParents: Seq[RDD[_]] = if (rdds == null) Nil else rdds

  override private[rdd] def isUnextended: Boolean = getClass == classOf[CoGroupedRDD[_]]

  override private[rdd] def composeNode(call: ApiCall): PlanNode = {
    rdds.foreach(peerNode)
    val sides = rdds.map(ShuffledRDD.tuplesOf(_))
    val groups = call.byKey(sides.asJava, part, new Arrangement.Grouped)
    call.perRecord(groups, Step.MAP_VALUES, new ScalaUnary(GroupSeq.all(_: Any)))
  }
}
