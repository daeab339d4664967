package org.apache.spark.rdd

import scala.jdk.CollectionConverters._
import scala.reflect.{classTag, ClassTag}

import bulti.core.plan.{PlanNode, Source}
import bulti.io.Sources
import bulti.operators.ApiCall
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.mapred.{InputFormat, InputSplit, JobConf}
import org.apache.hadoop.mapreduce
import org.apache.hadoop.util.ReflectionUtils
import org.apache.spark.{InterruptibleIterator, Partition, SparkContext, TaskContext}
import org.apache.spark.broadcast.Broadcast
import org.apache.spark.storage.StorageLevel
import org.apache.spark.util.SerializableConfiguration

/** The pairs of an input format of either of Hadoop's APIs. Each has objects of its own. */
@SerialVersionUID(1L)
private[spark] abstract class InputFormatRDD[K, V](
    sc: SparkContext,
    @transient private val givenSource: Source,
    @transient private val configuration: Configuration)
    extends ComposedRDD[(K, V)](sc, classTag[(K, V)]) {

  /** A subclass's code runs in tasks too. */
  private[this] val shippedConfiguration =
    if (isUnextended) null else new SerializableConfiguration(configuration)

  def getConf: Configuration =
    if (shippedConfiguration == null) configuration else shippedConfiguration.value()

  override def compute(split: Partition, context: TaskContext): InterruptibleIterator[(K, V)] =
    new InterruptibleIterator(context, super.compute(split, context))

  /** The same partitions, each with one record: its input split, and an iterator over its pairs. */
  private[spark] def withInputSplits: PlanNode = apiCall.read(Sources.withInputSplit(inputSource))

  private[rdd] def inputSource: Source = givenSource

  private[rdd] def mapWithSplit[S, U: ClassTag](f: (S, Iterator[(K, V)]) => Iterator[U]): RDD[U] = {
    val function = context.clean(f)
    context.rddOf[(S, java.util.Iterator[(K, V)])](withInputSplits).mapPartitions { only =>
      val (split, pairs) = only.next()
      function(split, pairs.asScala)
    }
  }

  /** Files are skipped by the application's settings, so an RDD cannot differ from them. */
  private[rdd] def requireAsSet(ignoreCorruptFiles: Boolean, ignoreMissingFiles: Boolean): Unit =
    for {
      (key, asked) <- List(
        "spark.files.ignoreCorruptFiles" -> ignoreCorruptFiles,
        "spark.files.ignoreMissingFiles" -> ignoreMissingFiles)
    } require(
      context.getConf.getBoolean(key, false) == asked,
      s"One RDD cannot differ from the application in which files it skips. Set $key to $asked.")

  override private[rdd] def composeNode(call: ApiCall): PlanNode = call.read(inputSource)
}

/** The pairs of an input format of `org.apache.hadoop.mapred`. */
@SerialVersionUID(1L)
class HadoopRDD[K, V] private[spark] (sc: SparkContext, source: Source, conf: Configuration)
    extends InputFormatRDD[K, V](sc, source, conf) {
  private var formatClass: Class[_ <: InputFormat[K, V]] = _
  private var wantedPartitions = 0

  def this(
      sc: SparkContext,
      conf: JobConf,
      inputFormatClass: Class[_ <: InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      minPartitions: Int) = {
    this(sc, Sources.oldApi(sc.running.hadoop(), conf, inputFormatClass, minPartitions), conf)
    formatClass = inputFormatClass
    wantedPartitions = minPartitions
  }

  def this(
      sc: SparkContext,
      broadcastedConf: Broadcast[SerializableConfiguration],
      initLocalJobConfFuncOpt: Option[JobConf => Unit],
      inputFormatClass: Class[_ <: InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      minPartitions: Int) = this(
    sc,
    HadoopRDD.job(broadcastedConf.value().value(), initLocalJobConfFuncOpt),
    inputFormatClass,
    keyClass,
    valueClass,
    minPartitions)

  def this(
      sc: SparkContext,
      broadcastedConf: Broadcast[SerializableConfiguration],
      initLocalJobConfFuncOpt: Option[JobConf => Unit],
      inputFormatClass: Class[_ <: InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      minPartitions: Int,
      ignoreCorruptFiles: Boolean,
      ignoreMissingFiles: Boolean) = {
    this(
      sc,
      broadcastedConf,
      initLocalJobConfFuncOpt,
      inputFormatClass,
      keyClass,
      valueClass,
      minPartitions)
    requireAsSet(ignoreCorruptFiles, ignoreMissingFiles)
  }

  /** As `mapPartitions`, also telling the function which split it reads. */
  def mapPartitionsWithInputSplit[U: ClassTag](
      f: (InputSplit, Iterator[(K, V)]) => Iterator[U],
      preservesPartitioning: Boolean = false): RDD[U] = mapWithSplit(f)

  override def persist(storageLevel: StorageLevel): this.type = super.persist(storageLevel)

  /** A copy of the job's settings. What an override returns on the driver is used for all reading. */
  protected def getJobConf(): JobConf = new JobConf(getConf)

  protected def getInputFormat(conf: JobConf): InputFormat[K, V] =
    ReflectionUtils.newInstance(formatClass, conf)

  override private[rdd] def inputSource: Source =
    if (isUnextended) super.inputSource
    else {
      val reader = getClass.getMethod("getInputFormat", classOf[JobConf]).getDeclaringClass
      require(
        reader == classOf[HadoopRDD[_, _]],
        s"${reader.getName} overrides getInputFormat, but Bulti's tasks make the format from its" +
          " class. Pass the class to the constructor, and set the format up through getJobConf."
      )
      Sources.oldApi(context.running.hadoop(), getJobConf(), formatClass, wantedPartitions)
    }

  override private[rdd] def isUnextended: Boolean = getClass == classOf[HadoopRDD[_, _]]
}

private object HadoopRDD {
  def job(base: Configuration, prepare: Option[JobConf => Unit]): JobConf = {
    val job = new JobConf(base)
    prepare.foreach(_(job))
    job
  }
}

/** The pairs of an input format of `org.apache.hadoop.mapreduce`. */
@SerialVersionUID(1L)
class NewHadoopRDD[K, V] private[spark] (sc: SparkContext, source: Source, conf: Configuration)
    extends InputFormatRDD[K, V](sc, source, conf) {

  def this(
      sc: SparkContext,
      inputFormatClass: Class[_ <: mapreduce.InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      conf: Configuration) =
    this(sc, Sources.newApi(sc.running.hadoop(), conf, inputFormatClass), conf)

  def this(
      sc: SparkContext,
      inputFormatClass: Class[_ <: mapreduce.InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      conf: Configuration,
      ignoreCorruptFiles: Boolean,
      ignoreMissingFiles: Boolean) = {
    this(sc, inputFormatClass, keyClass, valueClass, conf)
    requireAsSet(ignoreCorruptFiles, ignoreMissingFiles)
  }

  /** As `mapPartitions`, also telling the function which split it reads. */
  def mapPartitionsWithInputSplit[U: ClassTag](
      f: (mapreduce.InputSplit, Iterator[(K, V)]) => Iterator[U],
      preservesPartitioning: Boolean = false): RDD[U] = mapWithSplit(f)

  override def persist(storageLevel: StorageLevel): this.type = super.persist(storageLevel)

  override private[rdd] def isUnextended: Boolean = getClass == classOf[NewHadoopRDD[_, _]]
}
