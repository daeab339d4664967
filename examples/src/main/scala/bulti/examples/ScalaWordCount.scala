package bulti.examples

import java.util.Locale
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.rdd.RDD

/** Prints the ten most frequent words of some text. */
object ScalaWordCount {
  private val Word = """\p{L}[\p{L}\p{M}]*""".r

  def main(arguments: Array[String]): Unit = {
    Inputs.require(arguments, 1, "ScalaWordCount FILE")
    val sc = new SparkContext(new SparkConf().setAppName("ScalaWordCount"))
    try {
      val lines = Inputs.lines(new JavaSparkContext(sc), arguments(0)).rdd
      for ((word, times) <- topWords(lines, 10)) println(f"$times%7d $word")
    } finally sc.stop()
  }

  def topWords(lines: RDD[String], wanted: Int): Array[(String, Long)] =
    lines
      .flatMap(Word.findAllIn(_))
      .map(word => word.toLowerCase(Locale.ROOT) -> 1L)
      .reduceByKey(_ + _)
      .takeOrdered(wanted)(Ordering.by { case (word, times) => (-times, word) })
}
