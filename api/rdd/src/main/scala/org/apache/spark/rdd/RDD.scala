package org.apache.spark.rdd

import java.util.{List => JavaList}
import java.util.concurrent.ThreadLocalRandom

import scala.annotation.nowarn
import scala.collection.{immutable, Map}
import scala.io.Codec
import scala.jdk.CollectionConverters._
import scala.language.implicitConversions
import scala.reflect.ClassTag

import bulti.api.{ApiResults, RunningContext, ScalaFunctions, ScalaResults, SparkApiAdapter}
import bulti.core.closure.{ScalaBinary, ScalaUnary}
import bulti.core.key.ScalaOrderings
import bulti.core.function.Unary
import bulti.core.plan.{CallSite, PlanNode, Storage}
import bulti.core.plan.Operator.Step
import bulti.driver.Engine
import bulti.operators._
import org.apache.hadoop.io.compress.CompressionCodec
import org.apache.spark._
import org.apache.spark.api.java.{JavaDoubleRDD, JavaPairRDD, JavaRDD}
import org.apache.spark.internal.Logging
import org.apache.spark.partial.{BoundedDouble, PartialResult}
import org.apache.spark.storage.StorageLevel

/**
 * A distributed collection. Each stands for a node of the plan. A subclass says what its partitions
 * are and how to compute one, and gets its node when it is first used.
 *
 * Java jobs load this class too, so what they call stays clear of Scala's collections and tags.
 */
@SerialVersionUID(1L)
@nowarn("cat=unused-params") // Spark's signatures have tags and orderings that Bulti does not need.
abstract class RDD[T] private[rdd] (
    @transient private val owningContext: SparkContext,
    @transient private var givenDependencies: Seq[Dependency[_]],
    givenTag: ClassTag[T],
    givenId: Int,
    private[spark] val creationPlace: CallSite)
    extends PlanNode.Handle
    with Serializable
    with Logging {

  def this(context: SparkContext, dependencies: Seq[Dependency[_]])(implicit tag: ClassTag[T]) =
    this(context, dependencies, tag, context.newRddId(), context.running.site())

  /** An RDD whose partitions are each made from the parent's with the same number. */
  def this(oneParent: RDD[_])(implicit tag: ClassTag[T]) =
    this(oneParent.context, Lineages.oneToOne(oneParent))

  /** Not the RDD's own monitor, which programs may hold. An array, so that it is serializable. */
  private[this] val lock = new Array[Byte](0)
  @transient @volatile private[this] var node: PlanNode = _
  @transient @volatile private[this] var nameUntilPlanned: String = _
  @transient @volatile private[this] var knownPartitions: Array[Partition] = _
  @transient @volatile private[this] var knownHosts: Array[Seq[String]] = _
  @transient @volatile private[this] var knownDependencies: Seq[Dependency[_]] = _
  @transient @volatile private[this] var listing: Boolean = _
  @transient @volatile private[this] var lineageIsCut: Boolean = _

  /** What `compute` finds in a task. A built-in RDD has none, and so travels as little but its id. */
  @volatile private[this] var shippedDependencies: Array[Dependency[_]] = _

  // What a subclass says

  def compute(split: Partition, context: TaskContext): Iterator[T]

  /** Called once. Each partition's `index` is its place in the array. */
  protected def getPartitions: Array[Partition]

  /** Called once. */
  protected def getDependencies: Seq[Dependency[_]] = givenDependencies

  protected def getPreferredLocations(split: Partition): Seq[String] = Nil

  def partitioner: Option[Partitioner] = None

  /** Called after a checkpoint, to let go of the parents. */
  protected def clearDependencies(): Unit = ()

  /** Bulti does not ask: it compares what a task writes with what the task wrote before. */
  protected def getOutputDeterministicLevel: DeterministicLevel.Value =
    DeterministicLevel.DETERMINATE

  // What it is made of

  def id: Int = givenId

  def sparkContext: SparkContext = context

  def context: SparkContext = {
    if (owningContext == null) {
      throw RunningContext.refuse(
        s"This RDD lacks a SparkContext: the one from $creationPlace was used inside a task. RDD" +
          " transformations and actions can only be invoked by the driver. Join the two RDDs, or" +
          " collect this one and broadcast the result. Spark has the same limit (SPARK-5063).")
    }
    owningContext
  }

  def name: String = if (node == null) nameUntilPlanned else node.name()

  def name_=(name: String): Unit = lock.synchronized {
    if (node == null) nameUntilPlanned = name else node.setName(name)
  }

  def setName(name: String): this.type = {
    this.name = name
    this
  }

  final def dependencies: Seq[Dependency[_]] =
    if (owningContext == null && shippedDependencies != null) shippedDependencies.toList
    else
      lock.synchronized {
        if (knownDependencies == null) {
          knownDependencies = if (lineageIsCut) Lineages.onCheckpoint(this) else getDependencies
        }
        knownDependencies
      }

  final def partitions: Array[Partition] = {
    if (knownPartitions == null && !listing && owningContext != null) {
      // Set first, since getDependencies may ask for the partitions too.
      listing = true
      try Lineages.ancestorsFirst(this)(_.listsWithoutRecursion)(_.listPartitions())
      finally listing = false
    }
    listPartitions()
  }

  final def getNumPartitions: Int = countPartitions()

  final def preferredLocations(split: Partition): Seq[String] =
    if (lineageIsCut) plannedHosts(split)
    else if (knownHosts != null) knownHosts(split.index)
    else getPreferredLocations(split)

  /** A partition's records, from the cache or a checkpoint if they are there. For `compute`. */
  final def iterator(split: Partition, context: TaskContext): Iterator[T] =
    openPartition(id, split, context).getOrElse(compute(split, context))

  protected[spark] def firstParent[U: ClassTag]: RDD[U] = parent[U](0)

  protected[spark] def parent[U](index: Int)(implicit tag: ClassTag[U]): RDD[U] =
    dependencies(index).rdd.asInstanceOf[RDD[U]]

  def toJavaRDD(): JavaRDD[T] = new JavaRDD(this, null)

  /** A line for this RDD and each that it is made from, with its call site and storage level. */
  def toDebugString: String = Lineages.describe(this)

  override def toString: String =
    s"${if (name == null) "" else name + " "}$kindOfRDD[$id] at $creationPlace"

  // Keeping

  def cache(): this.type = persist()

  def persist(): this.type = persist(StorageLevel.MEMORY_ONLY)

  /** An RDD that has a level keeps it. Asking for another is an error, but for a local checkpoint. */
  def persist(newLevel: StorageLevel): this.type = {
    import newLevel._
    val storage = new Storage(useDisk, useMemory, useOffHeap, deserialized, replication)
    if (!Persistence.persist(engine, planNode, storage)) {
      throw new SparkUnsupportedOperationException(
        "Cannot change storage level of an RDD after it was already assigned a level. " +
          s"$this has $getStorageLevel: call unpersist first.")
    }
    this
  }

  def unpersist(blocking: Boolean = false): this.type = {
    engine.cacheManager().unpersist(planNode, blocking)
    this
  }

  def getStorageLevel: StorageLevel = {
    val kept = if (node == null) Storage.NONE else node.storage()
    StorageLevel(kept.disk(), kept.memory(), kept.offHeap(), kept.deserialized(), kept.replicas())
  }

  /** The next job that needs this RDD first saves it to the checkpoint folder, and then reads that. */
  def checkpoint(): Unit = context.running.persistence().checkpoint(apiCall, planNode)

  /** As `checkpoint`, into the executors' caches. It does not survive their loss. */
  def localCheckpoint(): this.type = {
    engine.checkpoints().mark(planNode, null)
    this
  }

  def isCheckpointed: Boolean = node != null && engine.checkpoints().isCheckpointed(node)

  def getCheckpointFile: Option[String] =
    Option(if (node == null) null else Persistence.checkpointFolder(engine.checkpoints(), node))

  /**
   * Deletes the shuffles that this RDD was made from, up to its persisted ancestors. A job that needs
   * one writes it again. The files go in the background, whatever `blocking` says.
   */
  def cleanShuffleDependencies(blocking: Boolean = false): Unit =
    engine.cacheManager().discardShuffles(planNode)

  // Transformations

  def map[U: ClassTag](f: T => U): RDD[U] =
    eachRecord(Step.MAP, new ScalaUnary(context.clean(f)))

  def flatMap[U: ClassTag](f: T => IterableOnce[U]): RDD[U] =
    eachRecord(Step.FLAT_MAP, new ScalaUnary(context.clean(f)))

  def filter(f: T => Boolean): RDD[T] =
    eachRecord[T](Step.FILTER, new ScalaUnary(context.clean(f)))

  def collect[U: ClassTag](f: PartialFunction[T, U]): RDD[U] = {
    val cases = context.clean(f)
    filter(cases.isDefinedAt).map(cases)
  }

  def keyBy[K](f: T => K): RDD[(K, T)] =
    eachRecord[(K, T)](Step.KEY_BY, new ScalaUnary(context.clean(f)))

  def mapPartitions[U: ClassTag](
      f: Iterator[T] => Iterator[U],
      preservesPartitioning: Boolean = false): RDD[U] = {
    val function = ScalaFunctions.onIterator(context.clean(f))
    context.rddOf[U](Partitions.map(apiCall, planNode, function, preservesPartitioning))
  }

  def mapPartitionsWithIndex[U: ClassTag](
      f: (Int, Iterator[T]) => Iterator[U],
      preservesPartitioning: Boolean = false): RDD[U] = {
    val function = ScalaFunctions.onIndexedIterator(
      context.clean(f).asInstanceOf[(Any, Iterator[T]) => Iterator[U]])
    context.rddOf[U](Partitions.mapWithIndex(apiCall, planNode, function, preservesPartitioning))
  }

  def mapPartitionsWithEvaluator[U: ClassTag](
      evaluatorFactory: PartitionEvaluatorFactory[T, U]): RDD[U] =
    mapPartitionsWithIndex(evaluatorFactory.createEvaluator().eval(_, _))

  /** Each partition as one array. */
  def glom(): RDD[Array[T]] = {
    val tag = elementClassTag
    mapPartitions(records => Iterator.single(records.toArray(tag)))(tag.wrap)
  }

  def distinct(): RDD[T] = distinct(getNumPartitions)

  def distinct(numPartitions: Int)(implicit ord: Ordering[T] = null): RDD[T] =
    context.rddOf[T](SetOperations.distinct(apiCall, planNode, numPartitions))

  def repartition(numPartitions: Int)(implicit ord: Ordering[T] = null): RDD[T] =
    coalesce(numPartitions, shuffle = true)

  def coalesce(
      numPartitions: Int,
      shuffle: Boolean = false,
      partitionCoalescer: Option[PartitionCoalescer] = None)(implicit
      ord: Ordering[T] = null): RDD[T] = {
    def dealt = context.rddOf[T](Partitions.repartition(apiCall, planNode, numPartitions))
    partitionCoalescer match {
      case Some(own) => new GroupedPartitionsRDD(if (shuffle) dealt else this, numPartitions, own)
      case None if shuffle => dealt
      case None => context.rddOf[T](Coalescing.of(apiCall, planNode, numPartitions))
    }
  }

  def sample(
      withReplacement: Boolean,
      fraction: Double,
      seed: Long = ThreadLocalRandom.current().nextLong()): RDD[T] =
    context.rddOf[T](Samples.fraction(apiCall, planNode, withReplacement, fraction, seed))

  /** RDDs that share the elements out in proportion to the weights. */
  def randomSplit(
      weights: Array[Double],
      seed: Long = ThreadLocalRandom.current().nextLong()): Array[RDD[T]] =
    Samples.split(apiCall, planNode, weights, seed).asScala.map(context.rddOf[T](_)).toArray

  def union(other: RDD[T]): RDD[T] = context.union[T](this, other)

  def ++(other: RDD[T]): RDD[T] = union(other)

  /** The elements that both hold, each once. */
  def intersection(other: RDD[T]): RDD[T] = intersection(other, null: Partitioner)

  def intersection(other: RDD[T], numPartitions: Int): RDD[T] =
    intersection(other, new HashPartitioner(numPartitions))

  def intersection(other: RDD[T], partitioner: Partitioner)(implicit
      ord: Ordering[T] = null): RDD[T] =
    context.rddOf[T](SetOperations.intersection(apiCall, planNode, peerNode(other), partitioner))

  /** The elements, repeats included, that the other lacks. */
  def subtract(other: RDD[T]): RDD[T] = subtract(other, ownOrHashPartitioner)

  def subtract(other: RDD[T], numPartitions: Int): RDD[T] =
    subtract(other, new HashPartitioner(numPartitions))

  def subtract(other: RDD[T], p: Partitioner)(implicit ord: Ordering[T] = null): RDD[T] =
    context.rddOf[T](SetOperations.subtract(apiCall, planNode, peerNode(other), p))

  def cartesian[U: ClassTag](other: RDD[U]): RDD[(T, U)] =
    context.rddOf[(T, U)](Cartesian.of(apiCall, planNode, peerNode(other)))

  /** Runs a job at once, which samples the keys to find the partitions' ranges. */
  def sortBy[K](f: T => K, ascending: Boolean = true, numPartitions: Int = getNumPartitions)(
      implicit
      ord: Ordering[K],
      ctag: ClassTag[K]): RDD[T] = {
    val key = new ScalaUnary(context.clean(f))
    context.rddOf[T](
      Sorts.by(apiCall, planNode, key, numPartitions, ScalaOrderings.comparator(ord), ascending))
  }

  def groupBy[K](f: T => K)(implicit kt: ClassTag[K]): RDD[(K, Iterable[T])] =
    groupBy[K](f, Partitioner.defaultPartitioner(this))

  def groupBy[K](f: T => K, numPartitions: Int)(implicit kt: ClassTag[K]): RDD[(K, Iterable[T])] =
    groupBy[K](f, new HashPartitioner(numPartitions))

  def groupBy[K](f: T => K, p: Partitioner)(implicit
      kt: ClassTag[K],
      ord: Ordering[K] = null): RDD[(K, Iterable[T])] =
    keyBy(f).groupByKey(p)

  /** The command is split at white space; no shell reads it. */
  def pipe(command: String): RDD[String] = pipe(command, Map.empty[String, String])

  def pipe(command: String, env: Map[String, String]): RDD[String] =
    pipe(command.split("\\s+").toList.filter(_.nonEmpty), env)

  /**
   * @param printPipeContext prints the lines that come before a partition's elements
   * @param printRDDElement prints the lines for an element, in place of its `toString`
   */
  def pipe(
      command: Seq[String],
      env: Map[String, String] = Map.empty[String, String],
      printPipeContext: (String => Unit) => Unit = null,
      printRDDElement: (T, String => Unit) => Unit = null,
      separateWorkingDir: Boolean = false,
      bufferSize: Int = 8192,
      encoding: String = Codec.defaultCharsetCodec.name): RDD[String] = {
    val elements: RDD[Any] =
      if (printRDDElement == null) asInstanceOf[RDD[Any]]
      else flatMap[Any](element => ScalaResults.printed(printRDDElement(element, _)))
    val lines =
      if (printPipeContext == null) elements
      else elements.mapPartitions[Any](ScalaResults.printed(printPipeContext) ++ _)
    val pipe = new Pipe(command.asJava, env.asJava, separateWorkingDir, bufferSize, encoding)
    context.rddOf[String](apiCall.perPartition(lines.planNode, false, pipe))
  }

  /** Both need the same number of partitions, and of elements in each. */
  def zip[U: ClassTag](other: RDD[U]): RDD[(T, U)] =
    context.rddOf[(T, U)](Zips.zip(apiCall, planNode, peerNode(other)))

  def zipPartitions[B: ClassTag, V: ClassTag](rdd2: RDD[B])(
      f: (Iterator[T], Iterator[B]) => Iterator[V]): RDD[V] =
    zipPartitions(rdd2, preservesPartitioning = false)(f)

  def zipPartitions[B: ClassTag, V: ClassTag](rdd2: RDD[B], preservesPartitioning: Boolean)(
      f: (Iterator[T], Iterator[B]) => Iterator[V]): RDD[V] =
    zipped[V](f, preservesPartitioning, rdd2)(in => f(RDD.side(in, 0), RDD.side(in, 1)))

  def zipPartitions[B: ClassTag, C: ClassTag, V: ClassTag](rdd2: RDD[B], rdd3: RDD[C])(
      f: (Iterator[T], Iterator[B], Iterator[C]) => Iterator[V]): RDD[V] =
    zipPartitions(rdd2, rdd3, preservesPartitioning = false)(f)

  def zipPartitions[B: ClassTag, C: ClassTag, V: ClassTag](
      rdd2: RDD[B],
      rdd3: RDD[C],
      preservesPartitioning: Boolean)(
      f: (Iterator[T], Iterator[B], Iterator[C]) => Iterator[V]): RDD[V] =
    zipped[V](f, preservesPartitioning, rdd2, rdd3) { in =>
      f(RDD.side(in, 0), RDD.side(in, 1), RDD.side(in, 2))
    }

  def zipPartitions[B: ClassTag, C: ClassTag, D: ClassTag, V: ClassTag](
      rdd2: RDD[B],
      rdd3: RDD[C],
      rdd4: RDD[D])(
      f: (Iterator[T], Iterator[B], Iterator[C], Iterator[D]) => Iterator[V]): RDD[V] =
    zipPartitions(rdd2, rdd3, rdd4, preservesPartitioning = false)(f)

  def zipPartitions[B: ClassTag, C: ClassTag, D: ClassTag, V: ClassTag](
      rdd2: RDD[B],
      rdd3: RDD[C],
      rdd4: RDD[D],
      preservesPartitioning: Boolean)(
      f: (Iterator[T], Iterator[B], Iterator[C], Iterator[D]) => Iterator[V]): RDD[V] =
    zipped[V](f, preservesPartitioning, rdd2, rdd3, rdd4) { in =>
      f(RDD.side(in, 0), RDD.side(in, 1), RDD.side(in, 2), RDD.side(in, 3))
    }

  def zipPartitionsWithEvaluator[U: ClassTag](
      rdd2: RDD[T],
      evaluatorFactory: PartitionEvaluatorFactory[T, U]): RDD[U] = {
    val numbered = mapPartitionsWithIndex((index, records) => Iterator.single((index, records)))
    numbered.zipPartitions[T, U](rdd2) { (only, second) =>
      val (index, first) = only.next()
      evaluatorFactory.createEvaluator().eval(index, first, second)
    }
  }

  /** Runs a job at once, unless there is only one partition. */
  def zipWithIndex(): RDD[(T, Long)] = context.rddOf[(T, Long)](Zips.withIndex(apiCall, planNode))

  def zipWithUniqueId(): RDD[(T, Long)] =
    context.rddOf[(T, Long)](Zips.withUniqueId(apiCall, planNode))

  // Actions

  def count(): Long = Actions.count(apiCall, planNode)

  def isEmpty(): Boolean = Actions.isEmpty(apiCall, planNode)

  def first(): T = Actions.first(apiCall, planNode).asInstanceOf[T]

  def collect(): Array[T] = ScalaResults.array[T](Actions.collect(apiCall, planNode))

  /** Holds one partition at a time on the driver. */
  def toLocalIterator: Iterator[T] =
    Actions.iterate(apiCall, planNode).asScala.asInstanceOf[Iterator[T]]

  def take(num: Int): Array[T] = ScalaResults.array[T](Actions.take(apiCall, planNode, num))

  def takeSample(
      withReplacement: Boolean,
      num: Int,
      seed: Long = ThreadLocalRandom.current().nextLong()): Array[T] =
    ScalaResults.array[T](Samples.take(apiCall, planNode, withReplacement, num, seed))

  def takeOrdered(num: Int)(implicit ord: Ordering[T]): Array[T] =
    ScalaResults.array[T](TopK.take(apiCall, planNode, num, ScalaOrderings.comparator(ord), false))

  def top(num: Int)(implicit ord: Ordering[T]): Array[T] =
    ScalaResults.array[T](TopK.take(apiCall, planNode, num, ScalaOrderings.comparator(ord), true))

  def min()(implicit ord: Ordering[T]): T = reduce(ord.min(_, _))

  def max()(implicit ord: Ordering[T]): T = reduce(ord.max(_, _))

  def reduce(f: (T, T) => T): T = Folds.reduce(apiCall, planNode, cleanBinary(f)).asInstanceOf[T]

  def treeReduce(f: (T, T) => T, depth: Int = 2): T =
    Folds.treeReduce(apiCall, planNode, cleanBinary(f), depth).asInstanceOf[T]

  /** Each partition starts from a copy of `zeroValue`, and so does the driver. */
  def fold(zeroValue: T)(op: (T, T) => T): T = aggregate[T](zeroValue)(op, op)

  def aggregate[U: ClassTag](zeroValue: U)(seqOp: (U, T) => U, combOp: (U, U) => U): U = {
    // The second runs on the driver alone, so it need not be serializable.
    val (add, merge) = (cleanBinary(seqOp), new ScalaBinary(combOp))
    Folds.aggregate(apiCall, planNode, zeroValue, add, merge).asInstanceOf[U]
  }

  def treeAggregate[U: ClassTag](
      zeroValue: U)(seqOp: (U, T) => U, combOp: (U, U) => U, depth: Int = 2): U =
    treeAggregate(zeroValue, seqOp, combOp, depth, finalAggregateOnExecutor = false)

  def treeAggregate[U: ClassTag](
      zeroValue: U,
      seqOp: (U, T) => U,
      combOp: (U, U) => U,
      depth: Int,
      finalAggregateOnExecutor: Boolean): U = {
    val (add, merge) = (cleanBinary(seqOp), cleanBinary(combOp))
    Folds
      .treeAggregate(apiCall, planNode, zeroValue, add, merge, depth, finalAggregateOnExecutor)
      .asInstanceOf[U]
  }

  def countByValue()(implicit ord: Ordering[T] = null): Map[T, Long] =
    ScalaResults.immutableMap(KeyActions.countByValue(apiCall, planNode))

  def foreach(f: T => Unit): Unit =
    Actions.forEachPartition(apiCall, planNode, ScalaFunctions.onEachRecord(context.clean(f)))

  def foreachPartition(f: Iterator[T] => Unit): Unit =
    Actions.forEachPartition(apiCall, planNode, ScalaFunctions.onPartition(context.clean(f)))

  def saveAsTextFile(path: String): Unit = Saves.text(apiCall, planNode, path, null)

  def saveAsTextFile(path: String, codec: Class[_ <: CompressionCodec]): Unit =
    Saves.text(apiCall, planNode, path, codec)

  def saveAsObjectFile(path: String): Unit = Saves.objectFile(apiCall, planNode, path)

  // Approximate actions, whose time limits are in milliseconds

  def countApprox(timeout: Long, confidence: Double = 0.95): PartialResult[BoundedDouble] =
    ApiResults.bounded(Approximation.count(apiCall, planNode, timeout, confidence))

  def countByValueApprox(timeout: Long, confidence: Double = 0.95)(implicit
      ord: Ordering[T] = null): PartialResult[Map[T, BoundedDouble]] =
    ApiResults
      .boundedByKey[T](Approximation.countByValue(apiCall, planNode, timeout, confidence))
      .map[Map[T, BoundedDouble]](ScalaResults.immutableMap[T, BoundedDouble](_))

  /** The estimate's standard deviation is `relativeSD` times the true count. */
  def countApproxDistinct(relativeSD: Double = 0.05): Long =
    DistinctCounts.of(apiCall, planNode, relativeSD)

  /** With a sketch of 2 to the power of `p` registers. */
  def countApproxDistinct(p: Int, sp: Int): Long = countApproxDistinct(RDD.accuracyOf(p, sp))

  // For Bulti's own classes. Their names are long, to leave the short ones to subclasses.

  private[spark] final def planNode: PlanNode = {
    if (node == null) Lineages.plan(this)
    node
  }

  /** The API call that this thread is in. */
  private[spark] final def apiCall: ApiCall = context.running.call()

  /** The node of an RDD that is to be combined with this one. */
  private[spark] final def peerNode(other: RDD[_]): PlanNode = {
    if (other.context ne context) {
      throw RunningContext.refuse(
        s"$this and $other belong to different SparkContexts, so they cannot be combined.")
    }
    other.planNode
  }

  /** An RDD of objects in this context. */
  private[spark] final def derivedRDD[U](made: PlanNode): RDD[U] =
    context.rddOf[U](made, classOf[AnyRef])

  private[spark] final def defaultPartitionerWith(others: JavaList[_ <: RDD[_]]): Partitioner = {
    val nodes = new java.util.ArrayList[PlanNode](JavaList.of(planNode))
    while (nodes.size() <= others.size()) nodes.add(peerNode(others.get(nodes.size() - 1)))
    Partitionings.choose(engine, SparkApiAdapter.INSTANCE, nodes).asInstanceOf[Partitioner]
  }

  private[spark] final def ownOrHashPartitioner: Partitioner =
    partitioner.getOrElse(new HashPartitioner(getNumPartitions))

  /** Libraries in Spark's packages wrap their operators in this. */
  private[spark] def withScope[U](body: => U): U = body

  private[spark] implicit def elementClassTag: ClassTag[T] = givenTag

  private[spark] def elementClass: Class[_] = givenTag.runtimeClass

  /** The same records and the same node, which `collect` and `take` put in arrays of this class. */
  private[spark] def retag(elements: Class[_]): RDD[T] =
    if (elements eq elementClass) this else new PlannedRDD[T](context, planNode, null, elements)

  private[spark] def retag(implicit tag: ClassTag[T]): RDD[T] = retag(tag.runtimeClass)

  /** What `collect` returns, which a subclass may have overridden. */
  private[spark] def collectAsJavaList(): JavaList[T] =
    new java.util.ArrayList[T](immutable.ArraySeq.unsafeWrapArray(collect()).asJava)

  private[spark] final def outputDeterministicLevel: DeterministicLevel.Value =
    getOutputDeterministicLevel

  /** The engine calls this once a checkpoint stands in for the RDD's lineage. */
  final override def lineageWasCut(): Unit = lock.synchronized {
    lineageIsCut = true
    givenDependencies = null
    knownDependencies = null
    shippedDependencies = null
    clearDependencies()
  }

  private[rdd] final def eachRecord[U: ClassTag](step: Step, function: Unary[_, _]): RDD[U] =
    context.rddOf[U](apiCall.perRecord(planNode, step, function))

  private[rdd] final def cleanBinary[A, B, R](f: (A, B) => R) =
    new ScalaBinary(context.clean(f))

  private[rdd] final def hasPlanNode: Boolean = node != null

  /** Takes this node, or if that is null, makes one. Its parents have theirs. */
  private[rdd] final def settlePlanNode(finished: PlanNode): Unit = lock.synchronized {
    if (node == null) {
      val made = if (finished == null) makePlanNode() else finished
      if (made.handle() == null) made.setHandle(this)
      if (nameUntilPlanned != null) made.setName(nameUntilPlanned)
      node = made
    }
  }

  private[rdd] def makePlanNode(): PlanNode = nodeForCompute(Nil)

  /** A node whose tasks call `compute`, which may read these RDDs beside its dependencies. */
  private[rdd] final def nodeForCompute(alsoRead: Seq[Dependency[_]]): PlanNode = {
    shippedDependencies = dependencies.toArray
    SubclassPlan.of(this, dependencies ++ alsoRead)
  }

  private[rdd] def lineageParents: Seq[RDD[_]] = dependencies.map(_.rdd)

  private[rdd] def listsWithoutRecursion: Boolean = knownPartitions != null

  private[rdd] def countPartitions(): Int = partitions.length

  private[rdd] final def listPartitions(): Array[Partition] = lock.synchronized {
    if (knownPartitions == null) {
      val listed = getPartitions
      for (place <- listed.indices if listed(place).index != place) {
        throw new IllegalArgumentException(
          s"getPartitions of $this has the partition with index ${listed(place).index} in place" +
            s" $place. Number the partitions from 0, in their order.")
      }
      knownPartitions = listed
    }
    knownPartitions
  }

  /** Kept, so that a chain of RDDs that each ask their parent does not recurse. */
  private[rdd] final def listPreferredHosts(): Array[Seq[String]] = {
    knownHosts = partitions.map(getPreferredLocations)
    knownHosts
  }

  private[rdd] final def plannedHosts(split: Partition): Seq[String] =
    engine.cacheManager().preferredHosts(planNode, split.index).asScala.toList

  /** None in a task whose stage lacks the dataset. On the driver, it runs a job. */
  private[rdd] final def openPartition(
      dataset: Int,
      split: Partition,
      task: TaskContext): Option[Iterator[T]] = {
    val records = (if (task == null) TaskContext.get() else task) match {
      case running: TaskContextImpl => running.scope().open(dataset, split.index)
      case _ if dataset != id => null
      case _ => Actions.collectPartitions(apiCall, planNode, Array(split.index)).get(0).iterator()
    }
    Option(records).map(new PullIterator(_).asScala.asInstanceOf[Iterator[T]])
  }

  /** Spark's name for this sort of RDD, which programs look for in a lineage. */
  private[rdd] def kindOfRDD: String = getClass.getSimpleName

  private def engine: Engine = context.running.engine()

  private def zipped[V: ClassTag](original: AnyRef, keepsKeys: Boolean, others: RDD[_]*)(
      f: Seq[Iterator[AnyRef]] => Iterator[V]): RDD[V] = {
    context.clean(original)
    val sides = (planNode +: others.map(peerNode)).asJava
    context.rddOf[V](Zips.zipPartitions(apiCall, sides, keepsKeys, ScalaFunctions.onIterators(f)))
  }
}

/** The conversions that give RDDs of pairs and of numbers their further methods. */
object RDD {
  implicit def rddToPairRDDFunctions[K, V](rdd: RDD[(K, V)])(implicit
      kt: ClassTag[K],
      vt: ClassTag[V],
      ord: Ordering[K] = null): PairRDDFunctions[K, V] = new PairRDDFunctions(rdd)

  implicit def rddToOrderedRDDFunctions[K: Ordering: ClassTag, V: ClassTag](
      rdd: RDD[(K, V)]): OrderedRDDFunctions[K, V, (K, V)] =
    new OrderedRDDFunctions[K, V, (K, V)](rdd)

  implicit def rddToSequenceFileRDDFunctions[K, V](rdd: RDD[(K, V)])(implicit
      kt: ClassTag[K],
      vt: ClassTag[V],
      keys: WritableFactory[K],
      values: WritableFactory[V]): SequenceFileRDDFunctions[K, V] =
    new SequenceFileRDDFunctions(rdd, keys.writableClass(kt), values.writableClass(vt))(
      keys.convert,
      kt,
      values.convert,
      vt)

  implicit def rddToAsyncRDDActions[T: ClassTag](rdd: RDD[T]): AsyncRDDActions[T] =
    new AsyncRDDActions(rdd)

  implicit def doubleRDDToDoubleRDDFunctions(rdd: RDD[Double]): DoubleRDDFunctions =
    new DoubleRDDFunctions(rdd)

  implicit def numericRDDToDoubleRDDFunctions[T](rdd: RDD[T])(implicit
      num: Numeric[T]): DoubleRDDFunctions = new DoubleRDDFunctions(rdd.map(num.toDouble))

  // The Java API's classes are written in Java, which has no implicits.

  implicit def javaRDDToRDD[T](rdd: JavaRDD[T]): RDD[T] = rdd.rdd()

  implicit def javaPairRDDToRDD[K, V](rdd: JavaPairRDD[K, V]): RDD[(K, V)] = rdd.rdd()

  implicit def javaDoubleRDDToRDD(rdd: JavaDoubleRDD): RDD[Double] =
    rdd.srdd().asInstanceOf[RDD[Double]]

  /** The standard deviation of a sketch's estimates, as a share of the true count. */
  private[rdd] def accuracyOf(p: Int, sp: Int): Double = {
    require(p >= 4, s"p must be at least 4, but got $p.")
    require(sp == 0 || (p <= sp && sp <= 32), s"sp must be 0, or from p to 32, but got $sp.")
    // A little above the exact figure, so that no rounding asks for twice the registers.
    1.055 / math.sqrt(math.pow(2, math.min(p, 26).toDouble))
  }

  private def side[A](sides: Seq[Iterator[AnyRef]], index: Int): Iterator[A] =
    sides(index).asInstanceOf[Iterator[A]]
}

/** Whether computing an RDD again gives the same records, and in the same order. */
object DeterministicLevel extends Enumeration {
  val DETERMINATE, UNORDERED, INDETERMINATE = Value
}
