package bulti.training

import org.apache.spark.{SparkConf, SparkContext}

/** Takes a few records through the Scala API, and through what programs use of Scala's library. */
object ScalaSampleJob {
  final case class Word(text: String, letters: List[Char], rank: Option[Int])

  def main(arguments: Array[String]): Unit = {
    val folder = java.nio.file.Path.of(arguments.head)
    val context = new SparkContext(new SparkConf)
    try {
      val lines = context.textFile(folder.resolve("input").toUri.toString)
      val words = lines.flatMap(_.split(" ")).filter(_.nonEmpty).cache()
      val counts = words.map((_, 1)).reduceByKey(_ + _)
      val objects = words.distinct().map(word => Word(word, word.toList, Some(word.length)))
      counts
        .leftOuterJoin(objects.keyBy(_.text))
        .sortByKey()
        .map { case (word, (count, _)) => s"$word\t$count" }
        .saveAsTextFile(folder.resolve("scala-output").toUri.toString)
      val sizes = objects.groupBy(_.rank).mapValues(_.toSeq.sortBy(_.text).map(_.letters.size).sum)
      println(sizes.collectAsMap().toMap)
      val numbers = context.parallelize(1 to 4, 2).map(n => (n % 2, n)).reduceByKey(_ + _)
      println(numbers.collect().sortBy(_._1).mkString(", "))
      val halves = context.parallelize(Seq(1L, 2L)).mapPartitions(_.map(n => (n, n / 2.0)))
      println((halves.values.sum(), halves.count(), halves.keys.take(1).toVector, Set(1)))
    } finally context.stop()
  }
}
