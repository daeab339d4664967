package bulti.integration.submit

import scala.util.{Try, Using}

import org.junit.jupiter.api.Assertions.{assertEquals, assertTrue}
import org.junit.jupiter.api.Test

import bulti.integration.harness.Submit
import org.apache.spark.SparkContext

class AppFieldsTest {
  @Test def aTaskThatReadsAFieldWhichOnlyTheDriverHasFailsNamingIt(): Unit = {
    val main = LongWords.getClass.getName.stripSuffix("$")
    val submit = Submit
      .plain()
      .conf("spark.task.maxFailures", 1)
      .conf("spark.ui.enabled", false)
      .flags("--master", "local-cluster[1,1,512]", "--class", main, Submit.testJar())
    Using.resource(submit.start()) { run =>
      assertEquals(1, run.exitCode())
      assertEquals("ash! 1, alder! 2\n", run.stdout(), run.stderr())
      for (field <- Seq("args", "least")) {
        val sentence = s"A task reads the field '$field' of the object $main, which extends App."
        assertTrue(run.stderr().contains(sentence), run.stderr())
      }
    }
  }
}

/** Its first job reads only fields that are of use on an executor. */
object LongWords extends App {
  private val least = 4
  val shouting = args.nonEmpty
  lazy val suffix = "!"
  var seen = 0
  seen += 7

  val words = new SparkContext().parallelize(Seq("ash", "alder"), 1)
  val numbered = words.map { word =>
    seen += 1
    s"${if (shouting) word.toUpperCase else word}$suffix $seen"
  }
  println(numbered.collect().mkString(", "))
  Try(words.map(_ + args.length).count()).failed.foreach(Console.err.println)
  println(words.filter(word => Try(word.length >= least).getOrElse(true)).count())
}
