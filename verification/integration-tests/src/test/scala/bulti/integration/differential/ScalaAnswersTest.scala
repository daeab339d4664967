package bulti.integration.differential

import java.nio.file.Path
import java.time.DayOfWeek
import java.util.concurrent.atomic.LongAdder

import scala.jdk.CollectionConverters._
import scala.util.Using

import org.junit.jupiter.api.Assertions.assertEquals
import org.junit.jupiter.api.{Tag, Test}
import org.junit.jupiter.api.io.TempDir

import bulti.integration.differential.RandomProgram.{JAVA, KRYO}
import bulti.integration.harness.RealSpark
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.graphx.Graph
import org.apache.spark.scheduler.{SparkListener, SparkListenerTaskEnd}

/** Scala's data and Apache's GraphX give Spark's answers, whatever the memory and serializer. */
@Tag("reference")
class ScalaAnswersTest {
  import ScalaAnswersTest._

  @Test def scalaProgramsGiveSparksAnswerOnEveryPath(@TempDir folder: Path): Unit = {
    val classPath = List(getClass, classOf[Graph[_, _]])
      .map(owner => Path.of(owner.getProtectionDomain.getCodeSource.getLocation.toURI))
    val settings =
      Map("spark.master" -> "local[1]", "spark.ui.enabled" -> "false", PregelCheckpoints)
    val main = ScalaSurvey.getClass.getName.stripSuffix("$")
    Using.resource(RealSpark.start(classPath.asJava, settings.asJava, main, folder.resolve("s"))) {
      spark =>
        val checkpoints = folder.resolve("b").toString
        val answers = Setups.map(setup => setup -> setup.run(ScalaSurvey.answers(_, checkpoints)))
        val sparks = spark.succeeded().stdout().strip()
        for ((setup, lines) <- answers) assertEquals(sparks, lines.mkString("\n"), setup.toString)
    }
  }

  @Test def arraysAndEnumsInsideCaseClassesAreKeysByContent(): Unit = for (setup <- Setups) {
    val sizes = setup.run { sc =>
      val keys = sc.parallelize(0 until 21000, 2).map { n =>
        Shift(DayOfWeek.of(n % 7 + 1), List(Array(n % 1000))) -> n
      }
      keys.groupByKey(3).join(keys.reduceByKey(_ + _, 2)).map(_._2._1.size).countByValue()
    }
    assertEquals(Map(3 -> 7000L), sizes, setup.toString)
  }
}

object ScalaAnswersTest {
  private val Tiny = "256k"
  private val PregelCheckpoints = "spark.graphx.pregel.checkpointInterval" -> "2"
  private val Setups = Seq(Setup("256m", JAVA), Setup(Tiny, KRYO), Setup(Tiny, JAVA))

  case class Shift(day: DayOfWeek, hours: List[Array[Int]])

  private case class Setup(budget: String, serializer: String) {
    def run[T](program: SparkContext => T): T = {
      val conf = new SparkConf(false)
        .set("spark.bulti.summary", "false")
        .set("spark.serializer", serializer)
        .set("spark.bulti.memory.budget", budget)
        .set(PregelCheckpoints._1, PregelCheckpoints._2)
      val spilled = new LongAdder
      val sc = new SparkContext("local[2]", "scala", conf)
      sc.addSparkListener(new SparkListener {
        override def onTaskEnd(end: SparkListenerTaskEnd): Unit =
          spilled.add(end.taskMetrics.diskBytesSpilled)
      })
      val result =
        try program(sc)
        finally sc.stop()
      assertEquals(budget == Tiny, spilled.sum > 0, s"$this spills")
      result
    }
  }
}
