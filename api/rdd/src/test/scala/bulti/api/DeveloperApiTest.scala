package bulti.api

import java.nio.file.Path
import java.util.concurrent.atomic.AtomicInteger

import bulti.core.loading.LinkageErrors
import org.apache.hadoop.io.{LongWritable, Text}
import org.apache.hadoop.mapred.{FileInputFormat, InputFormat, JobConf, TextInputFormat}
import org.apache.spark._
import org.apache.spark.rdd.{HadoopRDD, OrderedRDDFunctions, RDD}
import org.apache.spark.scheduler.StatsReportListener
import org.apache.spark.util.MutablePair
import org.apache.spark.util.random.{BernoulliSampler, PoissonSampler}
import org.junit.jupiter.api.Assertions.{assertEquals, assertTrue}
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

/** The classes and methods that Spark offers to the writers of libraries. */
class DeveloperApiTest extends ScalaJobs {
  import DeveloperApiTest._

  @Test def computeMayAskForItsParentsPartitioner(): Unit = {
    val placed = sc.parallelize(1 to 6, 2).keyBy(identity).reduceByKey(_ + _, 3).mapValues(-_)
    same(List(0, 0, 1, 1, 2, 2), new Homes(placed).collect().toList)
  }

  @Test def aCleanedShuffleIsWrittenAgainUnlessItLiesBehindAPersistedAncestor(): Unit = {
    val sums = sc.parallelize(1 to 6, 2).keyBy(counted).reduceByKey(_ + _)
    val total = sums.values.keyBy(_ => 0).reduceByKey(_ + _).values
    same((21, 21, 6), (total.first(), total.first(), calls.get()))
    total.cleanShuffleDependencies(blocking = true)
    same((21, 12), (total.first(), calls.get()))
    sums.cache()
    total.cleanShuffleDependencies()
    same((21, 12), (total.first(), calls.get()))
  }

  @Test def aHadoopRddReadsWithItsSubclasssJobConf(@TempDir folder: Path): Unit = {
    sc.parallelize(Seq("a", "b"), 1).saveAsTextFile(s"$folder/text")
    val lines = new Lines(sc, s"$folder/text")
    same(List("a", "b"), lines.values.map(_.toString).collect().toList)
    fails[IllegalArgumentException]("overrides getInputFormat")(new OwnFormat(sc).count())
  }

  @Test def samplersPickTheirFractionAndRepeatWithTheirSeed(): Unit =
    for ((sampler, mean) <- Seq(
        new BernoulliSampler[Int](0.3) -> 0.3,
        new PoissonSampler[Int](2) -> 2.0)) {
      def picked() = {
        sampler.setSeed(7)
        sampler.sample(Iterator.range(0, 20000)).toVector
      }
      assertEquals(mean, picked().size / 20000.0, 0.04)
      same(picked(), picked())
      same(mean > 1, picked().distinct.size < picked().size)
    }

  @Test def aReusedMutablePairIsSortedByWhatItHeld(): Unit = {
    val pairs = sc.parallelize(Seq(3, 1, 2), 1).mapPartitions { numbers =>
      val pair = MutablePair(0, 0L)
      numbers.map(number => pair.update(number, number * 10L))
    }
    val sorted = new OrderedRDDFunctions[Int, Long, MutablePair[Int, Long]](pairs).sortByKey()
    same(List(1 -> 10L, 2 -> 20L, 3 -> 30L), sorted.collect().toList)
    val travelled = sc.parallelize(1 to 2, 1).map(MutablePair(_, 0.5)).repartition(1)
    same(List("(1,0.5)", "(2,0.5)"), travelled.collect().map(_.toString).sorted.toList)
  }

  @Test def theStatsReportGivesAStagesPercentiles(): Unit = {
    val report = new java.util.concurrent.CompletableFuture[String]
    val listener = new StatsReportListener {
      override def logInfo(message: => String): Unit = report.complete(message): Unit
    }
    sc.addSparkListener(listener)
    sc.parallelize(1 to 3, 3).count()
    val text = report.get(1, java.util.concurrent.TimeUnit.MINUTES)
    sc.removeSparkListener(listener)
    assertTrue(text.contains("3 tasks") && text.contains("written: 0 0 0 0 0 0 0 0 0"), text)
  }

  @Test def aMethodThatIsLeftOutIsNamedWithItsFeature(): Unit =
    for ((method, words) <- Seq(
        "rdd.RDD.barrier()" -> "barrier execution",
        "api.java.JavaRDD.withResources(Profile)" -> "resource profiles",
        "SparkContext.requestExecutors(int)" -> "spark.dynamicAllocation.enabled"
      )) {
      val error = new NoSuchMethodError(s"'void org.apache.spark.$method'")
      fails[NoSuchMethodError](words)(throw LinkageErrors.explain(error, getClass.getClassLoader))
    }
}

object DeveloperApiTest {
  val calls = new AtomicInteger

  def counted(number: Int): Int = {
    calls.incrementAndGet()
    number % 2
  }

  class Homes(prev: RDD[(Int, Int)]) extends RDD[Int](prev) {
    override def getPartitions: Array[Partition] = prev.partitions

    override def compute(split: Partition, task: TaskContext): Iterator[Int] =
      new ContextAwareIterator(task, prev.iterator(split, task))
        .map(pair => prev.partitioner.get.getPartition(pair._1))
  }

  class Lines(sc: SparkContext, path: String)
      extends HadoopRDD(
        sc,
        new JobConf(sc.hadoopConfiguration),
        classOf[TextInputFormat],
        classOf[LongWritable],
        classOf[Text],
        1) {
    override def getJobConf(): JobConf = {
      val job = super.getJobConf()
      FileInputFormat.setInputPaths(job, path)
      job
    }

    override def compute(
        split: Partition,
        task: TaskContext): InterruptibleIterator[(LongWritable, Text)] = {
      require(getInputFormat(getJobConf()).isInstanceOf[TextInputFormat])
      super.compute(split, task)
    }
  }

  class OwnFormat(sc: SparkContext) extends Lines(sc, "unread") {
    override def getInputFormat(conf: JobConf): InputFormat[LongWritable, Text] =
      new TextInputFormat
  }
}
