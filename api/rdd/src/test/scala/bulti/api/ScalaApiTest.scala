package bulti.api

import java.io.{ByteArrayInputStream, ByteArrayOutputStream}
import java.nio.file.Path
import java.util.concurrent.CountDownLatch

import scala.annotation.nowarn
import scala.collection.mutable
import scala.concurrent.Await
import scala.concurrent.duration._

import org.apache.hadoop.io.{IntWritable, LongWritable, Text}
import org.apache.hadoop.mapred.{FileSplit, TextInputFormat}
import org.apache.hadoop.mapreduce.{RecordWriter, TaskAttemptContext}
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat
import org.apache.spark._
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.rdd.{HadoopRDD, RDD}
import org.apache.spark.serializer.{JavaSerializer, KryoSerializer}
import org.apache.spark.storage.StorageLevel
import org.junit.jupiter.api.Test
import org.junit.jupiter.api.io.TempDir

/** Scala's side of the API. That these compile shows its implicits and default arguments. */
class ScalaApiTest extends ScalaJobs {
  import ScalaApiTest._

  private def sales = sc.parallelize(Seq("ash" -> 1, "elm" -> 2, "ash" -> 3), 2)

  @Test def transformationsTakeScalasFunctionsAndCollections(): Unit = {
    val numbers = sc.parallelize(1 to 6, 3)
    same(List(4, 8, 12), numbers.filter(_ % 2 == 0).map(_ * 2).collect().toList)
    same(List("#6"), numbers.flatMap(n => Option.when(n > 5)(s"#$n")).collect().toList)
    same(List(1.5), numbers.collect { case 3 => 1.5 }.collect().toList)
    same(
      List(3, 8, 13),
      numbers.mapPartitionsWithIndex((i, all) => Iterator(all.sum + i)).collect().toList)
    same(List(6, 3, 4, 1, 5, 2), numbers.sortBy(n => (n % 3, -n)).collect().toList)
    val zipped =
      numbers.zipPartitions(numbers, numbers)((a, b, c) => Iterator(a.sum + b.size + c.max))
    same(List(7, 13, 19), zipped.collect().toList)
    val piped = sc
      .parallelize(1 to 2, 1)
      .pipe(
        Seq("cat"),
        printPipeContext = _("head"),
        printRDDElement = (n, print) => print(s"<$n>"))
    same(List("head", "<1>", "<2>"), piped.collect().toList)
  }

  @Test def arraysAreOfTheElementsClass(): Unit = {
    val numbers = sc.parallelize(1 to 4, 2)
    val arrays = List[AnyRef](
      numbers.collect(),
      numbers.map(_ > 2).top(1),
      numbers.glom().take(1),
      numbers.map(Tree("", _)).collect())
    same(List("int[]", "boolean[]", "int[][]", "Tree[]"), arrays.map(_.getClass.getSimpleName))
  }

  @Test def outerJoinsGiveOptionsThatMayHoldNull(): Unit = {
    val notes = sc.parallelize(Seq("elm" -> (null: String), "yew" -> "old"))
    same(
      Set(
        ("ash", (Some(1), None)),
        ("ash", (Some(3), None)),
        ("elm", (Some(2), Some(null))),
        ("yew", (None, Some("old")))),
      sales.fullOuterJoin(notes).collect().toSet)
  }

  @Test def aGroupIsASequenceThatSurvivesTheCacheAndTheWayToTheDriver(): Unit = {
    val groups = sales.groupByKey().persist(StorageLevel.MEMORY_ONLY_SER)
    same(Map("ash" -> List(1, 3), "elm" -> List(2)), groups.collectAsMap())
    same(List("Seq(1, 3)"), groups.lookup("ash").map(_.toString))
    same(
      List((List(2), List(2), Nil)),
      sales.cogroup(sales, sc.emptyRDD[(String, Int)]).lookup("elm"))
  }

  @Test def mapsOfResultsFindArrayKeysByContent(): Unit =
    same(2L, sc.parallelize(Seq(Array(1), Array(1), Array(2))).countByValue().apply(Array(1)))

  @Test def rangesAreCutAsListsAreAndNeverListed(): Unit = {
    for (range <- Seq(1 to 10, 0 until 0, 10 until 0 by -3, Int.MaxValue - 2 to Int.MaxValue);
      slices <- Seq(1, 4)) {
      val expected = sc.parallelize(range.toList, slices).glom().collect().map(_.toList).toList
      same(expected, sc.parallelize(range, slices).glom().collect().map(_.toList).toList)
    }
    same(Int.MinValue, sc.parallelize(Int.MinValue to Int.MaxValue, 2).first())
    same(List(5L, 12L), sc.parallelize(5L to Long.MaxValue by 7, 3).take(2).toList)
    val halves = sc.range(Long.MinValue, Long.MaxValue, numSlices = 2).mapPartitions(_.take(1))
    same(List(Long.MinValue, -1L), halves.collect().toList)
    fails[IllegalArgumentException]("step")(sc.range(0, 1, step = 0))
  }

  @Test def numbersHaveStatistics(): Unit = {
    val numbers = sc.parallelize(Seq(2, 4, 4, 4, 5, 5, 7, 9), 2)
    same((40.0, 8L, 9.0), (numbers.sum(), numbers.stats().count, numbers.stats().max))
    val withNaN = sc.parallelize(Seq(-1.0, 0.0, 5.0, 99.0, Double.NaN))
    same(List(1L, 3L), withNaN.histogram(Array(0.0, 5.0, Double.NaN)).toList)
  }

  @Test def aFunctionThatCannotTravelIsRefusedAtTheTransformation(): Unit = {
    val holder = new Holder(new Unshippable)
    fails[SparkException]("Task not serializable", "the field 'held'")(sales.map(_ =>
      holder.held.hashCode))
  }

  @Test def aReturnInAFunctionIsNamed(): Unit =
    fails[SparkException]("foreach at ScalaApiTest.scala", "has a return")(firstLong(sales.keys))

  @Test def runJobKeepsTheOrderOfThePartitionsAskedFor(): Unit = {
    val numbers = sc.parallelize(1 to 6, 3)
    val sums = sc.runJob(
      numbers,
      (task: TaskContext, all: Iterator[Int]) => task.partitionId() -> all.sum,
      Seq(2, 0))
    same(List(2 -> 11, 0 -> 3), sums.toList)
    val seen = mutable.Map.empty[Int, Int]
    same(
      Map(0 -> 7),
      sc.submitJob(numbers, (_: Iterator[Int]).sum, Seq(1), seen.update, seen.toMap).get())
    fails[SparkDriverExecutionException]("mine") {
      sc.runJob(numbers, (_: Iterator[Int]).sum, (_: Int, _: Int) => throw new Exception("mine"))
    }
  }

  @Test def aCancelledFutureFailsAndWakesItsTask(): Unit = {
    same(List(("ash", 1)), Await.result(sales.takeAsync(1), 1.minute))
    val waiting = sc.parallelize(Seq(1), 1).foreachAsync { _ =>
      TaskContext.get().addTaskInterruptListener((_: TaskContext, _: String) => woken.countDown())
      started.countDown()
      woken.await()
    }
    started.await()
    waiting.cancel(Some("by the test"))
    fails[SparkException]("cancelled by the test")(waiting.get())
    woken.await()
  }

  @Test def sequenceFilesConvertToAndFromWritables(@TempDir folder: Path): Unit = {
    sales.saveAsSequenceFile(s"$folder/pairs")
    same(sales.collect().toList, sc.sequenceFile[String, Int](s"$folder/pairs").collect().toList)
    same(6, sc.sequenceFile[Text, IntWritable](s"$folder/pairs").values.map(_.get).reduce(_ + _))
  }

  @Test def aHadoopFileTellsItsSplits(@TempDir folder: Path): Unit = {
    sales.keys.saveAsTextFile(s"$folder/keys")
    val lines = sc.hadoopFile[LongWritable, Text, TextInputFormat](s"$folder/keys", 1)
    val sizes = lines.asInstanceOf[HadoopRDD[LongWritable, Text]].mapPartitionsWithInputSplit {
      (split, pairs) => Iterator(split.asInstanceOf[FileSplit].getPath.getName -> pairs.size)
    }
    same(Map("part-00000" -> 1, "part-00001" -> 2), sizes.collectAsMap())
  }

  @Test def aWriterHearsOfAFailureBeforeItIsClosed(@TempDir folder: Path): Unit = {
    fails[SparkException]("refused") {
      sc.parallelize(Seq("a" -> 1), 1).saveAsNewAPIHadoopFile[RefusingFormat](s"$folder/out")
    }
    same(List("failure", "close"), heard.take(2).toList)
  }

  @Test def theJavaFaceWrapsTheSameRdd(): Unit = {
    val numbers = sc.parallelize(1 to 3).cache()
    val back: RDD[Int] = JavaRDD.fromRDD(numbers)
    same(true, (back eq numbers) && (sc.getPersistentRDDs(numbers.id) eq numbers))
  }

  @Test def serializersReadWhatTheyWrite(): Unit =
    for (serializer <- Seq(new JavaSerializer(sc.getConf), new KryoSerializer(sc.getConf))) {
      val trees = List(Tree("ash", 1), Tree("elm", 2))
      same(
        trees,
        serializer.newInstance().deserialize[List[Tree]](serializer.newInstance().serialize(trees)))
      val bytes = new ByteArrayOutputStream
      serializer.newInstance().serializeStream(bytes).writeAll(trees.iterator).close()
      val in =
        serializer.newInstance().deserializeStream(new ByteArrayInputStream(bytes.toByteArray))
      same(trees, in.asIterator.toList)
    }
}

object ScalaApiTest {
  private val started, woken = new CountDownLatch(1)
  private val heard = mutable.Buffer.empty[String]

  case class Tree(name: String, height: Int)

  class Unshippable

  class Holder(val held: Unshippable) extends Serializable

  class RefusingFormat extends TextOutputFormat[String, Int] {
    override def getRecordWriter(attempt: TaskAttemptContext): RecordWriter[String, Int] = {
      TaskContext
        .get()
        .addTaskFailureListener((_: TaskContext, _: Throwable) => heard += "failure": Unit)
      new RecordWriter[String, Int] {
        override def write(key: String, value: Int): Unit = throw new java.io.IOException("refused")

        override def close(context: TaskAttemptContext): Unit = heard += "close"
      }
    }
  }

  @nowarn("cat=lint-nonlocal-return") // The mistake that is under test.
  def firstLong(words: RDD[String]): String = {
    words.foreach(word => if (word.length > 3) return word)
    "none"
  }
}
