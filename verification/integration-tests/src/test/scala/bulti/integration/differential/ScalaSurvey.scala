package bulti.integration.differential

import scala.collection.mutable
import scala.reflect.ClassTag

import org.apache.spark.{HashPartitioner, SparkConf, SparkContext}
import org.apache.spark.graphx.{Edge, Graph, PartitionStrategy}
import org.apache.spark.graphx.lib.ShortestPaths
import org.apache.spark.rdd.RDD
import org.apache.spark.storage.StorageLevel

/** Takes Scala's data through every kind of shuffle, and tells what each partition then holds. */
object ScalaSurvey {
  case class Point(x: Int, y: Double)
  case class Visit(user: String, referrer: Option[Point], tags: List[String])
  case class Word(text: String)(val position: Int)

  sealed trait Shape
  case object Dot extends Shape
  case class Circle(radius: Int) extends Shape

  object Colour extends Enumeration {
    val Red, Green, Blue = Value
  }

  private val Records = 12000
  private val Keys = 4000

  /** The one argument is a folder for checkpoints. */
  def main(arguments: Array[String]): Unit = {
    val sc = new SparkContext(new SparkConf().setAppName("ScalaSurvey"))
    sc.setLogLevel("OFF")
    try answers(sc, arguments(0)).foreach(println)
    finally sc.stop()
  }

  def answers(sc: SparkContext, checkpoints: String): Seq[String] = {
    sc.setCheckpointDir(checkpoints)
    keys(sc) ++ orders(sc) ++ values(sc) ++ graphs(sc)
  }

  private def numbers(sc: SparkContext) = sc.parallelize(0 until Records, 2)

  private def keys(sc: SparkContext): Seq[String] = {
    def matched[K: ClassTag](name: String)(key: Int => K, shown: K => Any = identity[K] _) = {
      val pairs = numbers(sc).map(n => (key(n), n))
      val groups = pairs.groupByKey(3).mapValues(group => (group.size, group.max))
      val joined = pairs.reduceByKey(_ + _, 3).join(groups)
      s"$name: ${layout(joined.map { case (one, totals) => (shown(one), totals) }, ordered = false)}"
    }
    Seq(
      matched("case classes")(n => Point(n % Keys, if (n < Keys) 0.0 else -0.0), (_: Point).x),
      matched("nested")(n => Visit(s"u${n % 40}", Some(Point(n % 400, 1)), List(s"t${n % Keys}"))),
      matched("a second parameter list")(n => Word(s"w${n % Keys}")(n)),
      matched("specialised and boxed pairs")(n =>
        if (n < Keys) (n % Keys, 1L) else boxed(n % Keys, 1L)),
      matched("triples")(n => (n % Keys, s"k${n % 2}", n % 4 == 0)),
      matched[Any]("objects and enumerations")(n =>
        Seq[Any](Dot, Circle(n % Keys), Colour(n % 3), None, (), Left(n % 9), Right(n % 9))(n % 7)),
      matched("big numbers")(n => (BigInt(n % Keys).pow(9), BigDecimal(n % 2))),
      matched[Seq[Int]]("sequences of two classes")(
        n => if (n < Keys) List(n % Keys, 1) else Vector(n % Keys, 1),
        _.mkString("/")),
      matched("sets and maps")(n => (Set(n % Keys), Map(n % 2 -> "m")))
    )
  }

  private def orders(sc: SparkContext): Seq[String] = {
    def sorted[K: ClassTag](name: String, order: Ordering[K])(key: Int => K) = {
      val inOrder = numbers(sc).sortBy(n => key(n * 7919 % Records))(order, implicitly)
      s"$name: ${inOrder.map(n => key(n * 7919 % Records).toString).collect().toSeq.hashCode}"
    }
    val odd = Seq(Double.NaN, -0.0, 0.0, Double.NegativeInfinity)
    Seq(
      sorted("strings", Ordering[String])(n => s"${"é불a" (n % 3)}$n"),
      sorted("longs in reverse", Ordering[Long].reverse)(n => (n - Keys).toLong << 33),
      sorted("doubles", Ordering[Double])(n => odd.lift(n % 9).getOrElse(n - 0.5 * Records)),
      sorted("tuples", Ordering[(Option[Int], String)])(n => (Some(n % 5).filter(_ > 0), s"$n")),
      sorted("by a field", Ordering.by((point: Point) => -point.x))(Point(_, 0))
    )
  }

  private def values(sc: SparkContext): Seq[String] = {
    val kinds = Seq[Int => Any](
      n => (n, 0.5),
      n => List.tabulate(n % 5)(Circle),
      n => Vector.fill(n % 40)(Dot),
      n => Map.from((0 until n % 9).map(_ -> Colour.Blue)),
      n => mutable.ArrayBuffer[Any](n, Some(n)),
      n => mutable.LinkedHashMap[String, Any]("z" -> n, "a" -> BigDecimal(n)),
      n => scala.collection.immutable.TreeSet(n, 1, 2)
    )
    val stored = numbers(sc)
      .map(n => (n, kinds(n % kinds.size)(n)))
      .partitionBy(new HashPartitioner(3))
      .persist(StorageLevel.MEMORY_AND_DISK_SER)
    stored.checkpoint()
    val buffers = numbers(sc)
      .map(n => (n % Keys, mutable.ArrayBuffer(n)))
      .reduceByKey(_ ++= _, 3)
      .mapValues(_.sorted)
    Seq(
      s"stored: ${layout(stored, ordered = false)}",
      s"checkpointed: ${layout(stored.unpersist(blocking = true), ordered = false)}",
      s"buffers: ${layout(buffers, ordered = false)}"
    )
  }

  private def graphs(sc: SparkContext): Seq[String] = {
    val edges = sc.parallelize(1 to 900, 2).map(n => Edge(n % 300L, (n * n + n / 300) % 300L, n))
    val graph = Graph.fromEdges(edges, 0).partitionBy(PartitionStrategy.EdgePartition2D).cache()
    val distances = ShortestPaths.run(graph.subgraph(_.attr % 2 == 0), Seq(0L))
    Seq(
      s"triplets: ${layout(graph.triplets.map(_.toString), ordered = true)}",
      s"degrees: ${layout(graph.degrees, ordered = false)}",
      s"vertices: ${layout(graph.vertices, ordered = true)}",
      s"components: ${layout(graph.connectedComponents(5).vertices, ordered = false)}",
      s"triangles: ${layout(graph.triangleCount().vertices, ordered = false)}",
      s"distances: ${layout(distances.vertices, ordered = false)}"
    )
  }

  private def boxed[A, B](first: A, second: B): (A, B) = (first, second)

  /** Each partition's size, and a hash of its records' texts. */
  private def layout[T](records: RDD[T], ordered: Boolean): String =
    records
      .mapPartitions { partition =>
        val texts = partition.map(String.valueOf(_)).toVector
        Iterator((texts.size, (if (ordered) texts else texts.sorted).hashCode))
      }
      .collect()
      .mkString(" ")
}
