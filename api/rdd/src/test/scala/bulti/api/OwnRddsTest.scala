package bulti.api

import java.nio.file.Path

import scala.reflect.ClassTag

import org.apache.hadoop.io.{LongWritable, Text}
import org.apache.hadoop.mapred.{FileInputFormat, JobConf, TextInputFormat}
import org.apache.spark._
import org.apache.spark.rdd._
import org.apache.spark.util.LongAccumulator
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

/** Subclasses of RDD, and the classes of Spark's that programs make themselves. */
class OwnRddsTest extends ScalaJobs {
  import OwnRddsTest._

  private def layout[T](rdd: RDD[T]) =
    rdd.mapPartitions(all => Iterator(all.toList)).collect().toList

  @Test def aSourceIsComputedOncePerPartitionAndThenReadFromItsCache(): Unit = {
    val opened = sc.longAccumulator
    val tens = new Tens(sc, 3, opened).cache()
    same(List(List(0, 1), List(10, 11), List(20, 21)), layout(tens))
    same(69, new Plus(tens).reduce(_ + _))
    same(3L, opened.sum)
  }

  @Test def preferredHostsReachTheChildren(): Unit = {
    val doubled = new Tens(sc, 2, sc.longAccumulator).map(_ * 2)
    same(
      List(List("host-0"), List("host-1")),
      doubled.partitions.map(doubled.preferredLocations).toList)
    val placed = sc.makeRDD(Seq("a" -> Seq("north"), "b" -> Seq("south")))
    same(List("south"), placed.preferredLocations(placed.partitions(1)))
  }

  @Test def aPartitionReadsTheParentPartitionsThatItHoldsWhateverItDeclares(): Unit =
    same(
      List(List(30, 31), List(10, 20)),
      layout(new Backwards(sc.parallelize(Seq(10, 20, 30, 31), 2))))

  @Test def aPartitionThatIsNeitherHeldNorDeclaredIsNamed(): Unit = {
    val wrong = new Stray(sc.parallelize(1 to 4, 2))
    fails[SparkException]("partition 1 of RDD", "getParents")(wrong.count())
  }

  @Test def aParentThatIsHeldButNotDeclaredIsRead(): Unit =
    same(4L, new Orphan(sc.parallelize(1 to 4, 2).map(_ + 1)).count())

  @Test def anRddThatTheStageLacksIsNamed(): Unit = {
    val other = sc.parallelize(1 to 4, 2)
    val reading = sc.parallelize(Seq(0)).flatMap(at => other.iterator(Part(at), TaskContext.get()))
    fails[SparkException]("parallelize at OwnRddsTest.scala", "getDependencies")(reading.count())
  }

  @Test def partitionsOutOfOrderAreRefused(): Unit =
    fails[IllegalArgumentException]("index 1 in place 0")(new Misnumbered(sc).count())

  @Test def aChainOfSubclassesMayHaveAnyDepth(): Unit = {
    val start: RDD[Int] = sc.parallelize(Seq(0, 0), 2)
    val deep = (1 to 3000).foldLeft(start)((rdd, _) => new Plus(rdd))
    same(2, deep.partitions.length)
    same(List(3000, 3000), deep.collect().toList)
  }

  @Test def aChainOfUnionsBelowASubclassMayHaveAnyDepth(): Unit = {
    val none = sc.emptyRDD[Int]
    same(
      2,
      new Plus((1 to 3000).foldLeft(sc.parallelize(Seq(1), 1))((rdd, _) => rdd ++ none)).first())
  }

  @Test def aCheckpointCutsTheDependenciesAndStandsInForCompute(@TempDir folder: Path): Unit = {
    sc.setCheckpointDir(folder.toString)
    val opened = sc.longAccumulator
    val tens = new Tens(sc, 2, opened)
    val saved = new Plus(tens)
    saved.checkpoint()
    same(List(2, 3, 12, 13), new Plus(saved).collect().toList)
    same((true, null), (saved.isCheckpointed, saved.prev))
    same(List(1, 2, 11, 12), saved.dependencies.head.rdd.collect().toList)
    same((4L, 2L), (saved.count(), opened.sum))
  }

  @Test def aFailedComputeIsTriedAgainAcrossShuffles(): Unit = {
    val sums = sc.parallelize(1 to 6, 2).keyBy(_ % 2).reduceByKey(_ + _)
    same(21, new FailsOnce(sums.values).keyBy(_ => 0).reduceByKey(_ + _).values.first())
  }

  @Test def aShuffledRddCombinesSortsAndAlwaysShuffles(): Unit = {
    val byTwo = new HashPartitioner(2)
    val pairs = sc.parallelize(1 to 8, 2).keyBy(_ % 4)
    val sorted = new ShuffledRDD[Int, Int, List[Int]](pairs, byTwo)
      .setAggregator(Aggregator[Int, Int, List[Int]](List(_), _ :+ _, _ ++ _))
      .setKeyOrdering(Ordering.Int.reverse)
    same(List(2 -> List(2, 6), 0 -> List(4, 8)), layout(sorted).head)
    fails[IllegalStateException]("setMapSideCombine")(sorted.setMapSideCombine(true))

    val misplaced = pairs.partitionBy(byTwo).mapPartitions(_.map(p => (p._1 + 1, p._2)), true)
    same(
      List(Set(2, 4), Set(1, 3)),
      layout(new ShuffledRDD[Int, Int, Int](misplaced, byTwo).keys).map(_.toSet))
  }

  @Test def aCoGroupedRddTakesAnyNumberOfSides(): Unit =
    for (sides <- Seq(1, 5)) {
      val rdds = (1 to sides).map(side => sc.parallelize(Seq.fill(side)("k" -> side)))
      val sizes =
        new CoGroupedRDD[String](rdds, new HashPartitioner(2)).values.map(_.map(_.size).toList)
      same((1 to sides).toList, sizes.first())
    }

  @Test def partitionsArePrunedAndGroupedAsAsked(): Unit = {
    val numbers = sc.parallelize(1 to 4, 4)
    same(List(List(2), List(4)), layout(PartitionPruningRDD.create(numbers, _ % 2 == 1)))
    val alternately: PartitionCoalescer = (count, parent) =>
      Array.tabulate(count) { index =>
        val group = new PartitionGroup
        group.partitions ++= parent.partitions.filter(_.index % count == index)
        group
      }
    same(
      List(List(1, 3), List(2, 4)),
      layout(numbers.coalesce(2, partitionCoalescer = Some(alternately))))
  }

  @Test def aSubclassOfHadoopRddReadsThroughItsSuperclass(@TempDir folder: Path): Unit = {
    sc.parallelize(Seq("a", "b", "c", "d"), 2).saveAsTextFile(s"$folder/text")
    val job = new JobConf(sc.hadoopConfiguration)
    FileInputFormat.setInputPaths(job, s"$folder/text")
    same(List("b", "d"), new Headless(sc, job).values.map(_.toString).collect().sorted.toList)
  }

  @Test def aJdbcRddReadsEachKeyOnce(): Unit = {
    val connect = () => java.sql.DriverManager.getConnection("jdbc:h2:mem:")
    val query = "select x from system_range(1, 100) where x between ? and ?"
    same(55L, new JdbcRDD(sc, connect, query, 1, 10, 3, _.getLong(1)).reduce(_ + _))
  }

  @Test def builtInRddsTellTheirDependencies(): Unit = {
    val pairs = sc.parallelize(1 to 4, 2).keyBy(identity)
    val grouped = pairs.groupByKey(3)
    val shuffle = grouped.dependencies.head.asInstanceOf[ShuffleDependency[_, _, _]]
    same((true, 3), (shuffle.rdd eq pairs, shuffle.partitioner.numPartitions))
    def reads(rdd: RDD[_], partition: Int) =
      rdd.dependencies.map(_.asInstanceOf[NarrowDependency[_]].getParents(partition))
    same(List(List(1)), reads(pairs, 1))
    same(List(List(0, 1)), reads(pairs.coalesce(1), 0))
    same(List(Nil, List(1)), reads(pairs ++ pairs, 3))
  }

  @Test def theJavaFaceCallsASubclasssOverrides(): Unit = {
    val wrapped = new Redirected(sc.parallelize(Seq(1))).toJavaRDD()
    same((java.util.List.of(7), 7L), (wrapped.collect(), wrapped.count()))
  }
}

object OwnRddsTest {
  case class Part(index: Int) extends Partition

  class Holding(val index: Int, val held: Partition) extends Partition

  class Tens(sc: SparkContext, parts: Int, opened: LongAccumulator) extends RDD[Int](sc, Nil) {
    override def getPartitions: Array[Partition] = Array.tabulate(parts)(Part)

    override def getPreferredLocations(split: Partition): Seq[String] = Seq(s"host-${split.index}")

    override def compute(split: Partition, task: TaskContext): Iterator[Int] = {
      opened.add(1)
      Iterator(10 * split.index, 10 * split.index + 1)
    }
  }

  class Plus(var prev: RDD[Int]) extends RDD[Int](prev) {
    override def getPartitions: Array[Partition] = prev.partitions

    override def getPreferredLocations(split: Partition): Seq[String] =
      prev.preferredLocations(split)

    override def compute(split: Partition, task: TaskContext): Iterator[Int] =
      prev.iterator(split, task).map(_ + 1)

    override def clearDependencies(): Unit = prev = null
  }

  class FailsOnce(prev: RDD[Int]) extends RDD[Int](prev) {
    override def getPartitions: Array[Partition] = firstParent[Int].partitions

    override def compute(split: Partition, task: TaskContext): Iterator[Int] =
      firstParent[Int].iterator(split, task).tapEach(_ => require(task.attemptNumber() > 0))
  }

  /** It declares that it is one to one, which it is not. */
  class Backwards[T: ClassTag](prev: RDD[T]) extends RDD[T](prev) {
    override def getPartitions: Array[Partition] =
      prev.partitions.reverse.zipWithIndex.map { case (held, index) => new Holding(index, held) }

    override def compute(split: Partition, task: TaskContext): Iterator[T] =
      prev.iterator(split.asInstanceOf[Holding].held, task)
  }

  class Orphan(prev: RDD[Int]) extends RDD[Int](prev.context, Nil) {
    override def getPartitions: Array[Partition] = prev.partitions

    override def compute(split: Partition, task: TaskContext): Iterator[Int] =
      prev.iterator(split, task)
  }

  class Stray(prev: RDD[Int]) extends RDD[Int](prev) {
    override def getPartitions: Array[Partition] = Array(Part(0))

    override def compute(split: Partition, task: TaskContext): Iterator[Int] =
      prev.iterator(prev.partitions(1), task)
  }

  class Misnumbered(sc: SparkContext) extends RDD[Int](sc, Nil) {
    override def getPartitions: Array[Partition] = Array(Part(1), Part(0))

    override def compute(split: Partition, task: TaskContext): Iterator[Int] = Iterator.empty
  }

  class Redirected(source: RDD[Int]) extends Plus(source) {
    override def collect(): Array[Int] = Array(7)

    override def count(): Long = 7
  }

  class Headless(sc: SparkContext, job: JobConf)
      extends HadoopRDD(
        sc,
        job,
        classOf[TextInputFormat],
        classOf[LongWritable],
        classOf[Text],
        1) {
    override def compute(
        split: Partition,
        task: TaskContext): InterruptibleIterator[(LongWritable, Text)] =
      new InterruptibleIterator(task, super.compute(split, task).drop(1))
  }
}
