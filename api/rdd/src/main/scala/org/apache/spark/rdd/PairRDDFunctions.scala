package org.apache.spark.rdd

import java.lang.invoke.MethodType
import java.util.concurrent.ThreadLocalRandom

import scala.annotation.nowarn
import scala.collection.Map
import scala.jdk.CollectionConverters._
import scala.reflect.ClassTag

import bulti.api.{GroupSeq, ScalaFunctions, ScalaResults}
import bulti.core.closure.ScalaUnary
import bulti.core.plan.{Arrangement, PlanNode}
import bulti.core.plan.Operator.Step
import bulti.operators._
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.io.compress.CompressionCodec
import org.apache.hadoop.mapred.{JobConf, OutputFormat}
import org.apache.hadoop.mapreduce.{OutputFormat => NewOutputFormat}
import org.apache.spark.{HashPartitioner, Partitioner}
import org.apache.spark.Partitioner.defaultPartitioner
import org.apache.spark.partial.{BoundedDouble, PartialResult}
import org.apache.spark.serializer.Serializer

/** The operations of an RDD of keys and values. Keys match by `equals`, never by the ordering. */
@SerialVersionUID(1L)
@nowarn("cat=unused-params") // Spark's signatures have tags and orderings that Bulti does not need.
class PairRDDFunctions[K, V](self: RDD[(K, V)])(implicit
    kt: ClassTag[K],
    vt: ClassTag[V],
    ord: Ordering[K] = null)
    extends Serializable {

  // Transformations that need no shuffle

  def keys: RDD[K] = self.context.rddOf[K](Pairs.keys(call, node))

  def values: RDD[V] = self.context.rddOf[V](Pairs.values(call, node))

  def mapValues[U](f: V => U): RDD[(K, U)] =
    self.eachRecord[(K, U)](Step.MAP_VALUES, new ScalaUnary(self.context.clean(f)))

  def flatMapValues[U](f: V => IterableOnce[U]): RDD[(K, U)] =
    self.eachRecord[(K, U)](Step.FLAT_MAP_VALUES, new ScalaUnary(self.context.clean(f)))

  def sampleByKey(
      withReplacement: Boolean,
      fractions: Map[K, Double],
      seed: Long = ThreadLocalRandom.current().nextLong()): RDD[(K, V)] =
    pairs(StratifiedSamples.near(call, node, withReplacement, boxed(fractions), seed))

  /** Each key gives its count times its fraction, rounded up. Runs a job at once. */
  def sampleByKeyExact(
      withReplacement: Boolean,
      fractions: Map[K, Double],
      seed: Long = ThreadLocalRandom.current().nextLong()): RDD[(K, V)] =
    pairs(StratifiedSamples.exact(call, node, withReplacement, boxed(fractions), seed))

  // Aggregations by key

  def partitionBy(partitioner: Partitioner): RDD[(K, V)] =
    if (self.partitioner.contains(partitioner)) self
    else pairs(Partitions.placeByKey(call, node, partitioner))

  def reduceByKey(func: (V, V) => V): RDD[(K, V)] = reduceByKey(defaultPartitioner(self), func)

  def reduceByKey(func: (V, V) => V, numPartitions: Int): RDD[(K, V)] =
    reduceByKey(new HashPartitioner(numPartitions), func)

  def reduceByKey(partitioner: Partitioner, func: (V, V) => V): RDD[(K, V)] =
    pairs(Aggregations.reduce(call, node, partitioner, self.cleanBinary(func)))

  def foldByKey(zeroValue: V)(func: (V, V) => V): RDD[(K, V)] =
    aggregateByKey(zeroValue)(func, func)

  def foldByKey(zeroValue: V, numPartitions: Int)(func: (V, V) => V): RDD[(K, V)] =
    aggregateByKey(zeroValue, numPartitions)(func, func)

  def foldByKey(zeroValue: V, partitioner: Partitioner)(func: (V, V) => V): RDD[(K, V)] =
    aggregateByKey(zeroValue, partitioner)(func, func)

  def aggregateByKey[U: ClassTag](
      zeroValue: U)(seqOp: (U, V) => U, combOp: (U, U) => U): RDD[(K, U)] =
    aggregateByKey(zeroValue, defaultPartitioner(self))(seqOp, combOp)

  def aggregateByKey[U: ClassTag](zeroValue: U, numPartitions: Int)(
      seqOp: (U, V) => U,
      combOp: (U, U) => U): RDD[(K, U)] =
    aggregateByKey(zeroValue, new HashPartitioner(numPartitions))(seqOp, combOp)

  /** Each key starts from its own copy of `zeroValue` in each partition. */
  def aggregateByKey[U: ClassTag](zeroValue: U, partitioner: Partitioner)(
      seqOp: (U, V) => U,
      combOp: (U, U) => U): RDD[(K, U)] = {
    val (add, merge) = (self.cleanBinary(seqOp), self.cleanBinary(combOp))
    pairs(Aggregations.aggregate(call, node, partitioner, zeroValue, add, merge))
  }

  def combineByKey[C](
      createCombiner: V => C,
      mergeValue: (C, V) => C,
      mergeCombiners: (C, C) => C): RDD[(K, C)] =
    combineByKey(createCombiner, mergeValue, mergeCombiners, defaultPartitioner(self))

  def combineByKey[C](
      createCombiner: V => C,
      mergeValue: (C, V) => C,
      mergeCombiners: (C, C) => C,
      numPartitions: Int): RDD[(K, C)] =
    combineByKey(createCombiner, mergeValue, mergeCombiners, new HashPartitioner(numPartitions))

  /** The serializer is not used: `spark.serializer` decides for every shuffle. */
  def combineByKey[C](
      createCombiner: V => C,
      mergeValue: (C, V) => C,
      mergeCombiners: (C, C) => C,
      partitioner: Partitioner,
      mapSideCombine: Boolean = true,
      serializer: Serializer = null): RDD[(K, C)] = {
    val create = new ScalaUnary(self.context.clean(createCombiner))
    val (add, merge) = (self.cleanBinary(mergeValue), self.cleanBinary(mergeCombiners))
    val functions = new Arrangement.Combined(create, add, merge, mapSideCombine)
    pairs(Aggregations.combine(call, node, partitioner, functions))
  }

  def combineByKeyWithClassTag[C](
      createCombiner: V => C,
      mergeValue: (C, V) => C,
      mergeCombiners: (C, C) => C)(implicit ct: ClassTag[C]): RDD[(K, C)] =
    combineByKey(createCombiner, mergeValue, mergeCombiners)

  def combineByKeyWithClassTag[C](
      createCombiner: V => C,
      mergeValue: (C, V) => C,
      mergeCombiners: (C, C) => C,
      numPartitions: Int)(implicit ct: ClassTag[C]): RDD[(K, C)] =
    combineByKey(createCombiner, mergeValue, mergeCombiners, numPartitions)

  def combineByKeyWithClassTag[C](
      createCombiner: V => C,
      mergeValue: (C, V) => C,
      mergeCombiners: (C, C) => C,
      partitioner: Partitioner,
      mapSideCombine: Boolean = true,
      serializer: Serializer = null)(implicit ct: ClassTag[C]): RDD[(K, C)] =
    combineByKey(createCombiner, mergeValue, mergeCombiners, partitioner, mapSideCombine)

  def groupByKey(): RDD[(K, Iterable[V])] = groupByKey(defaultPartitioner(self))

  def groupByKey(numPartitions: Int): RDD[(K, Iterable[V])] =
    groupByKey(new HashPartitioner(numPartitions))

  def groupByKey(partitioner: Partitioner): RDD[(K, Iterable[V])] = grouped(partitioner)

  def countApproxDistinctByKey(relativeSD: Double = 0.05): RDD[(K, Long)] =
    countApproxDistinctByKey(relativeSD, defaultPartitioner(self))

  def countApproxDistinctByKey(relativeSD: Double, numPartitions: Int): RDD[(K, Long)] =
    countApproxDistinctByKey(relativeSD, new HashPartitioner(numPartitions))

  def countApproxDistinctByKey(relativeSD: Double, partitioner: Partitioner): RDD[(K, Long)] =
    pairs(DistinctCounts.byKey(call, node, relativeSD, partitioner))

  def countApproxDistinctByKey(p: Int, sp: Int, partitioner: Partitioner): RDD[(K, Long)] =
    countApproxDistinctByKey(RDD.accuracyOf(p, sp), partitioner)

  // Joins

  def join[W](other: RDD[(K, W)]): RDD[(K, (V, W))] = join(other, defaultPartitioner(self, other))

  def join[W](other: RDD[(K, W)], numPartitions: Int): RDD[(K, (V, W))] =
    join(other, new HashPartitioner(numPartitions))

  def join[W](other: RDD[(K, W)], partitioner: Partitioner): RDD[(K, (V, W))] =
    joined(other, partitioner, Joins.Kind.INNER)

  def leftOuterJoin[W](other: RDD[(K, W)]): RDD[(K, (V, Option[W]))] =
    leftOuterJoin(other, defaultPartitioner(self, other))

  def leftOuterJoin[W](other: RDD[(K, W)], numPartitions: Int): RDD[(K, (V, Option[W]))] =
    leftOuterJoin(other, new HashPartitioner(numPartitions))

  def leftOuterJoin[W](other: RDD[(K, W)], partitioner: Partitioner): RDD[(K, (V, Option[W]))] =
    joined(other, partitioner, Joins.Kind.LEFT)

  def rightOuterJoin[W](other: RDD[(K, W)]): RDD[(K, (Option[V], W))] =
    rightOuterJoin(other, defaultPartitioner(self, other))

  def rightOuterJoin[W](other: RDD[(K, W)], numPartitions: Int): RDD[(K, (Option[V], W))] =
    rightOuterJoin(other, new HashPartitioner(numPartitions))

  def rightOuterJoin[W](other: RDD[(K, W)], partitioner: Partitioner): RDD[(K, (Option[V], W))] =
    joined(other, partitioner, Joins.Kind.RIGHT)

  def fullOuterJoin[W](other: RDD[(K, W)]): RDD[(K, (Option[V], Option[W]))] =
    fullOuterJoin(other, defaultPartitioner(self, other))

  def fullOuterJoin[W](other: RDD[(K, W)], numPartitions: Int): RDD[(K, (Option[V], Option[W]))] =
    fullOuterJoin(other, new HashPartitioner(numPartitions))

  def fullOuterJoin[W](
      other: RDD[(K, W)],
      partitioner: Partitioner): RDD[(K, (Option[V], Option[W]))] =
    joined(other, partitioner, Joins.Kind.FULL)

  def cogroup[W](other: RDD[(K, W)]): RDD[(K, (Iterable[V], Iterable[W]))] =
    cogroup(other, defaultPartitioner(self, other))

  def cogroup[W](other: RDD[(K, W)], numPartitions: Int): RDD[(K, (Iterable[V], Iterable[W]))] =
    cogroup(other, new HashPartitioner(numPartitions))

  def cogroup[W](
      other: RDD[(K, W)],
      partitioner: Partitioner): RDD[(K, (Iterable[V], Iterable[W]))] = grouped(partitioner, other)

  def groupWith[W](other: RDD[(K, W)]): RDD[(K, (Iterable[V], Iterable[W]))] = cogroup(other)

  def cogroup[W1, W2](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)]): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2]))] =
    cogroup(other1, other2, defaultPartitioner(self, other1, other2))

  def cogroup[W1, W2](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)],
      numPartitions: Int): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2]))] =
    cogroup(other1, other2, new HashPartitioner(numPartitions))

  def cogroup[W1, W2](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)],
      partitioner: Partitioner): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2]))] =
    grouped(partitioner, other1, other2)

  def groupWith[W1, W2](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)]): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2]))] =
    cogroup(other1, other2)

  def cogroup[W1, W2, W3](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)],
      other3: RDD[(K, W3)]): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2], Iterable[W3]))] =
    cogroup(other1, other2, other3, defaultPartitioner(self, other1, other2, other3))

  def cogroup[W1, W2, W3](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)],
      other3: RDD[(K, W3)],
      numPartitions: Int): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2], Iterable[W3]))] =
    cogroup(other1, other2, other3, new HashPartitioner(numPartitions))

  def cogroup[W1, W2, W3](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)],
      other3: RDD[(K, W3)],
      partitioner: Partitioner): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2], Iterable[W3]))] =
    grouped(partitioner, other1, other2, other3)

  def groupWith[W1, W2, W3](
      other1: RDD[(K, W1)],
      other2: RDD[(K, W2)],
      other3: RDD[(K, W3)]): RDD[(K, (Iterable[V], Iterable[W1], Iterable[W2], Iterable[W3]))] =
    cogroup(other1, other2, other3)

  def subtractByKey[W: ClassTag](other: RDD[(K, W)]): RDD[(K, V)] =
    subtractByKey(other, self.ownOrHashPartitioner)

  def subtractByKey[W: ClassTag](other: RDD[(K, W)], numPartitions: Int): RDD[(K, V)] =
    subtractByKey(other, new HashPartitioner(numPartitions))

  def subtractByKey[W: ClassTag](other: RDD[(K, W)], p: Partitioner): RDD[(K, V)] =
    pairs(SetOperations.subtractByKey(call, node, self.peerNode(other), p))

  // Actions

  /** A key that has several values keeps its last. */
  def collectAsMap(): Map[K, V] = ScalaResults.mutableMap(KeyActions.collectAsMap(call, node))

  def reduceByKeyLocally(func: (V, V) => V): Map[K, V] =
    KeyActions.reduceLocally(call, node, self.cleanBinary(func)).asScala.asInstanceOf[Map[K, V]]

  def countByKey(): Map[K, Long] = ScalaResults.immutableMap(KeyActions.countByKey(call, node))

  def countByKeyApprox(
      timeout: Long,
      confidence: Double = 0.95): PartialResult[Map[K, BoundedDouble]] =
    keys.countByValueApprox(timeout, confidence)

  /** Reads only the key's partition, if the RDD has a partitioner. */
  def lookup(key: K): Seq[V] = {
    val found = ScalaResults.sequence[V](KeyActions.lookup(call, node, key))
    // These are the classes that Spark returns, which show when a program prints them.
    if (self.partitioner.isDefined) found.toList else found
  }

  // Saves

  def saveAsHadoopFile[F <: OutputFormat[K, V]](path: String)(implicit fm: ClassTag[F]): Unit =
    saveAsHadoopFile(path, keyClass, valueClass, fm.runtimeClass.asInstanceOf[Class[F]])

  def saveAsHadoopFile[F <: OutputFormat[K, V]](path: String, codec: Class[_ <: CompressionCodec])(
      implicit fm: ClassTag[F]): Unit =
    saveAsHadoopFile(path, keyClass, valueClass, fm.runtimeClass.asInstanceOf[Class[F]], codec)

  def saveAsHadoopFile(
      path: String,
      keyClass: Class[_],
      valueClass: Class[_],
      outputFormatClass: Class[_ <: OutputFormat[_, _]],
      codec: Class[_ <: CompressionCodec]): Unit = {
    val job = new JobConf(self.context.hadoopConfiguration)
    saveAsHadoopFile(path, keyClass, valueClass, outputFormatClass, job, Option(codec))
  }

  def saveAsHadoopFile(
      path: String,
      keyClass: Class[_],
      valueClass: Class[_],
      outputFormatClass: Class[_ <: OutputFormat[_, _]],
      conf: JobConf = new JobConf(self.context.hadoopConfiguration),
      codec: Option[Class[_ <: CompressionCodec]] = None): Unit =
    Saves.oldApiFile(call, node, conf, path, keyClass, valueClass, outputFormatClass, codec.orNull)

  def saveAsHadoopDataset(conf: JobConf): Unit = Saves.oldApi(call, node, conf)

  def saveAsNewAPIHadoopFile[F <: NewOutputFormat[K, V]](path: String)(implicit
      fm: ClassTag[F]): Unit =
    saveAsNewAPIHadoopFile(path, keyClass, valueClass, fm.runtimeClass.asInstanceOf[Class[F]])

  def saveAsNewAPIHadoopFile(
      path: String,
      keyClass: Class[_],
      valueClass: Class[_],
      outputFormatClass: Class[_ <: NewOutputFormat[_, _]],
      conf: Configuration = self.context.hadoopConfiguration): Unit =
    Saves.newApiFile(call, node, conf, path, keyClass, valueClass, outputFormatClass)

  def saveAsNewAPIHadoopDataset(conf: Configuration): Unit = Saves.newApi(call, node, conf)

  private[spark] def keyClass: Class[_] = boxOf(kt)

  private[spark] def valueClass: Class[_] = boxOf(vt)

  private[spark] def keyOrdering: Option[Ordering[K]] = Option(ord)

  private def call: ApiCall = self.apiCall

  private def node: PlanNode = self.planNode

  private def pairs[U](made: PlanNode): RDD[(K, U)] = self.context.rddOf[(K, U)](made)

  /** Hadoop's configuration refuses a primitive class. */
  private def boxOf(tag: ClassTag[_]): Class[_] =
    MethodType.methodType(tag.runtimeClass).wrap().returnType()

  private def boxed(fractions: Map[K, Double]) =
    fractions.asJava.asInstanceOf[java.util.Map[K, java.lang.Double]]

  private def joined[U](other: RDD[_], partitioner: Partitioner, kind: Joins.Kind): RDD[(K, U)] =
    pairs(Joins.join(call, node, self.peerNode(other), partitioner, kind, ScalaFunctions.options()))

  private def grouped[U](partitioner: Partitioner, others: RDD[_]*): RDD[(K, U)] = {
    val (once, sides) = (call, node +: others.map(self.peerNode))
    val groups = once.byKey(sides.asJava, partitioner, new Arrangement.Grouped)
    pairs(once.perRecord(groups, Step.MAP_VALUES, GroupSeq.viewing))
  }
}
