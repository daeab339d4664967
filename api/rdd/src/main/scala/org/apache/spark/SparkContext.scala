package org.apache.spark

import java.util.{List => JavaList, Locale, Map => JavaMap}

import scala.annotation.nowarn
import scala.collection.Map
import scala.collection.immutable.NumericRange
import scala.jdk.CollectionConverters._
import scala.language.implicitConversions
import scala.reflect.{classTag, ClassTag}

import bulti.api._
import bulti.core.log.Log
import bulti.core.plan.{PlanNode, Source}
import bulti.core.settings.CoreSettings
import bulti.driver.Engine
import bulti.driver.event.JobProperties
import bulti.driver.scheduler.SchedulerSettings
import bulti.io.Sources
import bulti.operators.{Actions, ApiCall, Parallelized, Progression, Unions}
import org.apache.hadoop.conf.Configuration
import org.apache.hadoop.mapred.{InputFormat, JobConf}
import org.apache.hadoop.mapreduce.{InputFormat => NewInputFormat}
import org.apache.spark.api.java.{JavaRDDLike, JavaSparkContext}
import org.apache.spark.broadcast.Broadcast
import org.apache.spark.input.PortableDataStream
import org.apache.spark.internal.Logging
import org.apache.spark.rdd.{HadoopRDD, NewHadoopRDD, PlannedRDD, RDD, UnionRDD}
import org.apache.spark.scheduler.{LiveListenerBus, SchedulingMode, SparkListenerInterface}
import org.apache.spark.storage.RDDInfo
import org.apache.spark.util._

/**
 * A running application, and where its RDDs and shared variables are made. A JVM has one at a time.
 *
 * Java jobs load this class too, so what they call stays clear of Scala's collections and tags.
 */
@nowarn("cat=unused-params") // Spark's signatures have tags and orderings that Bulti does not need.
class SparkContext(config: SparkConf) extends Logging {

  /** Takes its settings from the system properties, which is where spark-submit puts them. */
  def this() = this(new SparkConf)

  def this(master: String, appName: String, conf: SparkConf) =
    this(conf.clone().setMaster(master).setAppName(appName))

  private[spark] def this(
      master: String,
      appName: String,
      sparkHome: String,
      jars: JavaList[String],
      environment: JavaMap[String, String]) =
    this(master, appName, SparkConf.of(sparkHome, jars, environment))

  def this(
      master: String,
      appName: String,
      sparkHome: String = null,
      jars: Seq[String] = Nil,
      environment: Map[String, String] = Map.empty[String, String]) =
    this(master, appName, sparkHome, jars.asJava, environment.asJava)

  // These three are for Java, which has no default arguments.

  private[spark] def this(master: String, appName: String) = this(master, appName, new SparkConf)

  private[spark] def this(master: String, appName: String, sparkHome: String) =
    this(master, appName, sparkHome, JavaList.of[String](), JavaMap.of[String, String]())

  private[spark] def this(master: String, appName: String, sparkHome: String, jars: Seq[String]) =
    this(master, appName, sparkHome, jars.asJava, JavaMap.of[String, String]())

  private[spark] val running: RunningContext = RunningContext.start(config.settings())
  private val engine: Engine = running.engine()
  SparkContext.latest = this

  // The application

  /** A copy of the settings that the application runs with. */
  def getConf: SparkConf = new SparkConf(engine.settings())

  def getReadOnlyConf: ReadOnlySparkConf = getConf

  private[spark] def conf: SparkConf = getConf

  private[spark] def env: SparkEnv = SparkEnv.get()

  def jars: Seq[String] = engine.settings().get(CoreSettings.JARS).asScala.toList

  def files: Seq[String] = engine.settings().get(CoreSettings.FILES).asScala.toList

  def archives: Seq[String] = engine.settings().get(CoreSettings.ARCHIVES).asScala.toList

  def master: String = engine.settings().get(CoreSettings.MASTER)

  def deployMode: String = engine.settings().get(CoreSettings.DEPLOY_MODE)

  def appName: String = engine.settings().get(CoreSettings.APP_NAME)

  def applicationId: String = engine.application().id()

  def applicationAttemptId: Option[String] = Option(engine.application().attempt())

  def sparkUser: String = engine.application().user()

  def startTime: Long = engine.startTime()

  /** The version of Spark whose API this is. */
  def version: String = SPARK_VERSION

  def uiWebUrl: Option[String] = Option(engine.webAddress())

  def isLocal: Boolean = engine.isLocal()

  def defaultParallelism: Int = running.liveEngine().defaultParallelism()

  def defaultMinPartitions: Int = Math.min(defaultParallelism, 2)

  def getSchedulingMode: SchedulingMode.Value =
    SchedulingMode.withName(engine.settings().get(SchedulerSettings.MODE).toUpperCase(Locale.ROOT))

  def hadoopConfiguration: Configuration = running.hadoop().configuration()

  def statusTracker: SparkStatusTracker = new SparkStatusTracker(engine)

  /** The executors in processes of their own. */
  private[spark] def getExecutorIds(): Seq[String] =
    if (isLocal) Nil
    else engine.readStatus[Seq[String]](_.livingExecutors().asScala.toList.map(_.id()))

  /** By host and port: each executor's memory budget, and how much of it no cached data takes. */
  def getExecutorMemoryStatus: Map[String, (Long, Long)] =
    statusTracker
      .getExecutorInfos()
      .toList
      .map { each =>
        val total = each.totalOnHeapStorageMemory()
        (s"${each.host()}:${each.port()}", (total, total - each.cacheSize()))
      }
      .toMap

  /** The RDDs that are marked to persist, by id. */
  def getPersistentRDDs: Map[Int, RDD[_]] =
    engine.cacheManager().persisted().asScala.map(each => each.id() -> existingRDD(each)).toMap

  /** The RDDs that have a partition cached. */
  def getRDDStorageInfo: Array[RDDInfo] =
    engine
      .cacheManager()
      .persisted()
      .asScala
      .toArray
      .map(each =>
        engine.readStatus[RDDInfo](all => new RDDInfo(existingRDD(each), all.cache(each.id()))))
      .filter(_.isCached())

  /** Sets the level of the driver's root logger. */
  def setLogLevel(logLevel: String): Unit = {
    val name = logLevel.toUpperCase(Locale.ROOT)
    val levels = JavaList.of("ALL", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "OFF")
    if (!levels.contains(name)) {
      throw new IllegalArgumentException(s"The log level $logLevel is none of $levels.")
    }
    Log.setRootLevel(name)
  }

  def addSparkListener(listener: SparkListenerInterface): Unit =
    listenerBus.addToSharedQueue(listener)

  def removeSparkListener(listener: SparkListenerInterface): Unit =
    listenerBus.removeListener(listener)

  private[spark] def listenerBus: LiveListenerBus = new LiveListenerBus(engine)

  def isStopped: Boolean = engine.isStopped()

  def stop(): Unit = stop(0)

  def stop(exitCode: Int): Unit = running.stop(exitCode)

  // RDDs from the driver's data

  def emptyRDD[T: ClassTag]: RDD[T] = rddOf[T](Parallelized.empty(running.call()))

  /** A range of integers or longs is never listed. Any other sequence is copied now. */
  def parallelize[T: ClassTag](seq: Seq[T], numSlices: Int = defaultParallelism): RDD[T] = {
    val call = running.liveCall()
    rddOf[T]((seq: Seq[Any]) match {
      case ints: Range =>
        Progression.integers(call, ints.start, ints.end, ints.isInclusive, ints.step, numSlices)
      case numbers: NumericRange[_] if numbers.step.isInstanceOf[Long] =>
        val longs = numbers.asInstanceOf[NumericRange[Long]]
        Progression.longs(call, longs.start, longs.end, longs.isInclusive, longs.step, numSlices)
      case _ => Parallelized.of(call, seq.asJava, numSlices)
    })
  }

  /** From `start`, stopping short of `end`. */
  def range(
      start: Long,
      end: Long,
      step: Long = 1,
      numSlices: Int = defaultParallelism): RDD[Long] =
    rddOf[Long](Progression.longs(running.liveCall(), start, end, false, step, numSlices))

  def makeRDD[T: ClassTag](seq: Seq[T], numSlices: Int = defaultParallelism): RDD[T] =
    parallelize(seq, numSlices)

  /** A partition for each element, with the hosts on which it would best be computed. */
  def makeRDD[T: ClassTag](seq: Seq[(T, Seq[String])]): RDD[T] = {
    val (elements, hosts) = seq.toVector.unzip
    val slices = Math.max(1, elements.size)
    val hostsOf = (slice: Int) => hosts.lift(slice).getOrElse(Nil).asJava
    rddOf[T](Parallelized.of(running.liveCall(), elements.asJava, slices, hostsOf(_)))
  }

  /** RDDs that share a partitioner are joined partition by partition, and keep it. */
  def union[T: ClassTag](rdds: Seq[RDD[T]]): RDD[T] = {
    val united = new UnionRDD(this, rdds)
    val nodes = rdds.map(united.peerNode).asJava
    if (Unions.keepsPartitioning(nodes)) rddOf[T](Unions.of(running.call(), nodes)) else united
  }

  def union[T: ClassTag](first: RDD[T], rest: RDD[T]*): RDD[T] = union(first +: rest)

  // RDDs from files. A path may be a file, a folder, a glob, or several with commas between.

  def textFile(path: String, minPartitions: Int = defaultMinPartitions): RDD[String] =
    read(Sources.text(running.hadoop(), path, minPartitions), path, classOf[String])

  def wholeTextFiles(
      path: String,
      minPartitions: Int = defaultMinPartitions): RDD[(String, String)] =
    read(Sources.wholeTextFiles(running.hadoop(), path, minPartitions), path, classOf[(_, _)])

  def binaryFiles(
      path: String,
      minPartitions: Int = defaultMinPartitions): RDD[(String, PortableDataStream)] = {
    val partitions = Math.max(minPartitions, defaultParallelism)
    val source =
      Sources.binaryFiles(running.hadoop(), path, partitions, PortableDataStream.opener())
    read(source, path, classOf[(_, _)])
  }

  def binaryRecords(
      path: String,
      recordLength: Int,
      conf: Configuration = hadoopConfiguration): RDD[Array[Byte]] =
    read(
      Sources.binaryRecords(running.hadoop(), conf, path, recordLength),
      path,
      classOf[Array[Byte]])

  def objectFile[T: ClassTag](path: String, minPartitions: Int = defaultMinPartitions): RDD[T] =
    read(Sources.objectFile(running.hadoop(), path, minPartitions), path, classTag[T].runtimeClass)

  /** Reads the folder that `getCheckpointFile` names. */
  protected[spark] def checkpointFile[T: ClassTag](path: String): RDD[T] =
    read(Sources.checkpoint(running.hadoop(), path), path, classTag[T].runtimeClass)

  def sequenceFile[K, V](path: String, keyClass: Class[K], valueClass: Class[V]): RDD[(K, V)] =
    sequenceFile(path, keyClass, valueClass, defaultMinPartitions)

  def sequenceFile[K, V](
      path: String,
      keyClass: Class[K],
      valueClass: Class[V],
      minPartitions: Int): RDD[(K, V)] =
    oldApiFile(Sources.sequenceFile(running.hadoop(), path, minPartitions), path)

  /** With keys and values such as `String` and `Int` in place of their `Writable`s. */
  def sequenceFile[K, V](path: String, minPartitions: Int = defaultMinPartitions)(implicit
      km: ClassTag[K],
      vm: ClassTag[V],
      kcf: () => WritableConverter[K],
      vcf: () => WritableConverter[V]): RDD[(K, V)] = {
    val (keys, values) = (kcf(), vcf())
    sequenceFile(path, keys.writableClass(km), values.writableClass(vm), minPartitions)
      .map(pair => (keys.convert(pair._1), values.convert(pair._2)))
  }

  def hadoopFile[K, V, F <: InputFormat[K, V]](
      path: String)(implicit km: ClassTag[K], vm: ClassTag[V], fm: ClassTag[F]): RDD[(K, V)] =
    hadoopFile[K, V, F](path, defaultMinPartitions)

  def hadoopFile[K, V, F <: InputFormat[K, V]](path: String, minPartitions: Int)(implicit
      km: ClassTag[K],
      vm: ClassTag[V],
      fm: ClassTag[F]): RDD[(K, V)] =
    oldApiFile(Sources.oldApiFile(running.hadoop(), path, fm.runtimeClass, minPartitions), path)

  def hadoopFile[K, V](
      path: String,
      inputFormatClass: Class[_ <: InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      minPartitions: Int = defaultMinPartitions): RDD[(K, V)] =
    oldApiFile(Sources.oldApiFile(running.hadoop(), path, inputFormatClass, minPartitions), path)

  def hadoopRDD[K, V](
      conf: JobConf,
      inputFormatClass: Class[_ <: InputFormat[K, V]],
      keyClass: Class[K],
      valueClass: Class[V],
      minPartitions: Int = defaultMinPartitions): RDD[(K, V)] =
    live(new HadoopRDD(this, conf, inputFormatClass, keyClass, valueClass, minPartitions), null)

  def newAPIHadoopFile[K, V, F <: NewInputFormat[K, V]](
      path: String)(implicit km: ClassTag[K], vm: ClassTag[V], fm: ClassTag[F]): RDD[(K, V)] =
    newApiFile(path, fm.runtimeClass, hadoopConfiguration)

  def newAPIHadoopFile[K, V, F <: NewInputFormat[K, V]](
      path: String,
      fClass: Class[F],
      kClass: Class[K],
      vClass: Class[V],
      conf: Configuration = hadoopConfiguration): RDD[(K, V)] = newApiFile(path, fClass, conf)

  def newAPIHadoopRDD[K, V, F <: NewInputFormat[K, V]](
      conf: Configuration = hadoopConfiguration,
      fClass: Class[F],
      kClass: Class[K],
      vClass: Class[V]): RDD[(K, V)] =
    live(new NewHadoopRDD(this, fClass, kClass, vClass, conf), null)

  // Jobs of the program's own. A result's index is its partition's place among those asked for.

  def runJob[T, U: ClassTag](rdd: RDD[T], func: Iterator[T] => U): Array[U] =
    runJob(rdd, func, 0 until rdd.getNumPartitions)

  def runJob[T, U: ClassTag](rdd: RDD[T], func: (TaskContext, Iterator[T]) => U): Array[U] =
    runJob(rdd, func, 0 until rdd.getNumPartitions)

  def runJob[T, U: ClassTag](rdd: RDD[T], func: Iterator[T] => U, partitions: Seq[Int]): Array[U] =
    runJob(rdd, withoutContext(func), partitions)

  def runJob[T, U: ClassTag](
      rdd: RDD[T],
      func: (TaskContext, Iterator[T]) => U,
      partitions: Seq[Int]): Array[U] = {
    val task = ScalaFunctions.task(clean(func))
    val results = Actions.onPartitions(rdd.apiCall, rdd.planNode, partitions.toArray, task)
    ScalaResults.array[U](results.asScala.map(_.get(0)).asJava)
  }

  def runJob[T, U: ClassTag](
      rdd: RDD[T],
      processPartition: Iterator[T] => U,
      resultHandler: (Int, U) => Unit): Unit =
    runJob(rdd, withoutContext(processPartition), 0 until rdd.getNumPartitions, resultHandler)

  def runJob[T, U: ClassTag](
      rdd: RDD[T],
      processPartition: (TaskContext, Iterator[T]) => U,
      resultHandler: (Int, U) => Unit): Unit =
    runJob(rdd, processPartition, 0 until rdd.getNumPartitions, resultHandler)

  /** Hands each result over as it comes, on this thread. */
  def runJob[T, U: ClassTag](
      rdd: RDD[T],
      func: (TaskContext, Iterator[T]) => U,
      partitions: Seq[Int],
      resultHandler: (Int, U) => Unit): Unit =
    stream(rdd.apiCall, rdd, clean(func), partitions, resultHandler)

  /** As `runJob`, in the background. The future's value is `resultFunc` after the last result. */
  def submitJob[T, U, R](
      rdd: RDD[T],
      processPartition: Iterator[T] => U,
      partitions: Seq[Int],
      resultHandler: (Int, U) => Unit,
      resultFunc: => R): SimpleFutureAction[R] = {
    val function = withoutContext(processPartition)
    new SimpleFutureAction[R](
      running.liveCall(),
      { call =>
        stream(call, rdd, function, partitions, resultHandler)
        resultFunc
      })
  }

  // Shared variables and files

  def broadcast[T: ClassTag](value: T): Broadcast[T] = value match {
    case _: RDD[_] | _: JavaRDDLike[_, _] =>
      throw new IllegalArgumentException(
        "Can not directly broadcast RDDs; instead, call collect() and broadcast the result.")
    case _ => SharedBroadcast.of[T](running.liveEngine().broadcastManager(), value)
  }

  def register(acc: AccumulatorV2[_, _]): Unit = register(acc, null)

  /** A named accumulator shows in the web UI. */
  def register(acc: AccumulatorV2[_, _], name: String): Unit = acc.register(engine, name)

  def longAccumulator: LongAccumulator = longAccumulator(null)

  def longAccumulator(name: String): LongAccumulator = registered(new LongAccumulator, name)

  def doubleAccumulator: DoubleAccumulator = doubleAccumulator(null)

  def doubleAccumulator(name: String): DoubleAccumulator = registered(new DoubleAccumulator, name)

  def collectionAccumulator[T]: CollectionAccumulator[T] = collectionAccumulator[T](null)

  def collectionAccumulator[T](name: String): CollectionAccumulator[T] =
    registered(new CollectionAccumulator[T], name)

  def addFile(path: String): Unit = addFile(path, recursive = false)

  /** Sends a file, or with `recursive` a folder, to every executor. See [[SparkFiles]]. */
  def addFile(path: String, recursive: Boolean): Unit = running.share(_.addFile(path, recursive))

  /** Unpacks an archive on every executor, under its name or the one after a `#`. */
  def addArchive(path: String): Unit = running.share(_.addArchive(path))

  def addJar(path: String): Unit = running.share(_.addJar(path))

  def listFiles(): Seq[String] = engine.broadcastManager().files().asScala.toList

  def listArchives(): Seq[String] = engine.broadcastManager().archives().asScala.toList

  def listJars(): Seq[String] = engine.broadcastManager().jars().asScala.toList

  def setCheckpointDir(directory: String): Unit =
    running.persistence().setCheckpointRoot(running.hadoop(), directory)

  def getCheckpointDir: Option[String] = Option(running.persistence().checkpointRoot())

  private[spark] def checkpointDir: Option[String] = getCheckpointDir

  // The properties of this thread's jobs

  /** A null value removes the property. */
  def setLocalProperty(key: String, value: String): Unit = running.properties().set(key, value)

  def getLocalProperty(key: String): String = running.properties().all().get(key)

  def setCallSite(shortCallSite: String): Unit =
    setLocalProperty(LocalProperties.CALL_SITE, shortCallSite)

  def clearCallSite(): Unit = setLocalProperty(LocalProperties.CALL_SITE, null)

  def setJobDescription(value: String): Unit = setLocalProperty(JobProperties.DESCRIPTION, value)

  def setJobGroup(
      groupId: String,
      description: String,
      interruptOnCancel: Boolean = false): Unit = {
    setLocalProperty(JobProperties.GROUP, groupId)
    setJobDescription(description)
    setInterruptOnCancel(interruptOnCancel)
  }

  def clearJobGroup(): Unit = {
    setLocalProperty(JobProperties.GROUP, null)
    setJobDescription(null)
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, null)
  }

  def setInterruptOnCancel(interruptOnCancel: Boolean): Unit =
    setLocalProperty(JobProperties.INTERRUPT_ON_CANCEL, String.valueOf(interruptOnCancel))

  def addJobTag(tag: String): Unit = running.properties().setTag(tag, true)

  def addJobTags(tags: Set[String]): Unit = tags.foreach(addJobTag)

  def removeJobTag(tag: String): Unit = running.properties().setTag(tag, false)

  def removeJobTags(tags: Set[String]): Unit = tags.foreach(removeJobTag)

  def getJobTags(): Set[String] = running.properties().tags().asScala.toSet

  def clearJobTags(): Unit = setLocalProperty(JobProperties.TAGS, null)

  // Cancelling

  def cancelJob(jobId: Int): Unit = cancelJob(jobId, "")

  def cancelJob(jobId: Int, reason: String): Unit = cancellation.cancelJob(jobId, reason)

  def cancelStage(stageId: Int): Unit = cancelStage(stageId, "")

  def cancelStage(stageId: Int, reason: String): Unit = cancellation.cancelStage(stageId, reason)

  def cancelJobGroup(groupId: String): Unit =
    cancelJobGroup(groupId, s"part of cancelled job group $groupId")

  def cancelJobGroup(groupId: String, reason: String): Unit =
    cancellation.cancelGroup(groupId, false, reason)

  def cancelJobGroupAndFutureJobs(groupId: String): Unit =
    cancelJobGroupAndFutureJobs(groupId, s"part of cancelled job group $groupId")

  def cancelJobGroupAndFutureJobs(groupId: String, reason: String): Unit =
    cancellation.cancelGroup(groupId, true, reason)

  def cancelJobsWithTag(tag: String): Unit =
    cancelJobsWithTag(tag, s"part of cancelled job tags $tag")

  def cancelJobsWithTag(tag: String, reason: String): Unit = {
    LocalProperties.requireTag(tag)
    cancellation.cancelTag(tag, reason)
  }

  def cancelAllJobs(): Unit = cancellation.cancelAll()

  /** Kills one attempt, which is then tried again. False if it is not running. */
  def killTaskAttempt(
      taskId: Long,
      interruptThread: Boolean = true,
      reason: String = "killed by SparkContext.killTaskAttempt"): Boolean =
    cancellation.killTask(taskId, interruptThread, reason)

  // For Bulti's own classes

  /** Every Scala function that tasks will run passes here, and is refused if it cannot get there. */
  private[spark] def clean[F <: AnyRef](f: F, checkSerializable: Boolean = true): F =
    if (checkSerializable) ScalaFunctions.checked(running, f) else f

  /** Libraries in Spark's packages wrap their operators in this. */
  private[spark] def withScope[U](body: => U): U = body

  private[spark] def newRddId(): Int = engine.newDatasetId()

  /** The RDD for a node that was just made. */
  private[spark] def rddOf[T](node: PlanNode)(implicit tag: ClassTag[T]): RDD[T] =
    new PlannedRDD[T](this, node, tag, tag.runtimeClass)

  /** The same for Java, which has no tags. */
  private[spark] def rddOf[T](node: PlanNode, elements: Class[_]): RDD[T] =
    new PlannedRDD[T](this, node, null, elements)

  /** The RDD that stands for a node, or a new one if the program has never seen the node. */
  private[spark] def existingRDD(node: PlanNode): RDD[_] = node.handle() match {
    case rdd: RDD[_] => rdd
    case _ => rddOf[AnyRef](node, classOf[AnyRef])
  }

  private[spark] def read[T](source: Source, name: String, elements: Class[_]): RDD[T] =
    rddOf[T](running.liveCall().read(source), elements).setName(name)

  private def live[T](rdd: AnyRef, name: String): RDD[T] = {
    running.liveEngine()
    rdd.asInstanceOf[RDD[T]].setName(name)
  }

  private def oldApiFile[K, V](source: Source, path: String): RDD[(K, V)] =
    live(new HadoopRDD[K, V](this, source, hadoopConfiguration), path)

  private def newApiFile[K, V](path: String, format: Class[_], conf: Configuration): RDD[(K, V)] = {
    val source = Sources.newApiFile(running.hadoop(), conf, path, format)
    live(new NewHadoopRDD[K, V](this, source, conf), path)
  }

  private def withoutContext[T, U](f: Iterator[T] => U): (TaskContext, Iterator[T]) => U = {
    val function = clean(f)
    (_, records) => function(records)
  }

  private def stream[T, U](
      call: ApiCall,
      rdd: RDD[T],
      f: (TaskContext, Iterator[T]) => U,
      partitions: Seq[Int],
      handler: (Int, U) => Unit): Unit =
    call.stream(
      rdd.planNode,
      partitions.map(Int.box).asJava,
      ScalaFunctions.task(f),
      (index, result) => handler(index, result.get(0).asInstanceOf[U]))

  private def cancellation = running.liveEngine().cancellation()

  private def registered[A <: AccumulatorV2[_, _]](accumulator: A, name: String): A = {
    register(accumulator, name)
    accumulator
  }
}

object SparkContext {
  @volatile private var latest: SparkContext = _

  def getOrCreate(): SparkContext = getOrCreate(new SparkConf)

  /** The running context, or else a new one with these settings. */
  def getOrCreate(config: SparkConf): SparkContext = synchronized {
    val known = latest
    val isUsable = known != null && !known.isStopped && TaskContext.get() == null
    if (isUsable) known else new SparkContext(config)
  }

  def getActive: Option[SparkContext] = Option(latest).filterNot(_.isStopped)

  /** The jar that a class was loaded from, if it came from one. */
  def jarOfClass(cls: Class[_]): Option[String] = JavaSparkContext.jarOfClass(cls).headOption

  def jarOfObject(obj: AnyRef): Option[String] = jarOfClass(obj.getClass)

  // JavaSparkContext is written in Java, which has no implicits.

  implicit def javaContextToContext(context: JavaSparkContext): SparkContext = context.sc()

  implicit def contextToJavaContext(context: SparkContext): JavaSparkContext =
    new JavaSparkContext(context)
}
