package bulti.examples

import java.time.OffsetDateTime
import java.time.format.DateTimeFormatter
import java.util.Locale
import org.apache.spark.{Partitioner, SparkConf, SparkContext}
import org.apache.spark.api.java.JavaSparkContext
import org.apache.spark.rdd.RDD

/**
 * Cuts each client's requests in an access log into visits. The shuffle sorts the requests, so a
 * task holds one visit at a time.
 */
object Visits {
  private val Request = """(\S+) \S+ \S+ \[([^]]*)] "\S+ (\S+).*""".r
  private val Time = DateTimeFormatter.ofPattern("dd/MMM/yyyy:HH:mm:ss Z", Locale.ENGLISH)

  final case class Moment(client: String, second: Long)

  object Moment {
    implicit val byClientAndTime: Ordering[Moment] = Ordering.by(at => (at.client, at.second))
  }

  final case class Visit(client: String, paths: Vector[String])

  private final case class ByClient(numPartitions: Int) extends Partitioner {
    override def getPartition(key: Any): Int =
      Math.floorMod(key.asInstanceOf[Moment].client.hashCode, numPartitions)
  }

  def main(arguments: Array[String]): Unit = {
    Inputs.require(arguments, 1, "Visits ACCESS_LOG [PAUSE_SECONDS]")
    val pause = arguments.lift(1).fold(1800L)(_.toLong)
    val sc = new SparkContext(new SparkConf().setAppName("Visits"))
    try {
      val lines = Inputs.lines(new JavaSparkContext(sc), arguments(0)).rdd
      for (visit <- cut(lines, pause).top(10)(Ordering.by(_.paths.size))) {
        println(s"${visit.client}: ${visit.paths.mkString(" ")}")
      }
    } finally sc.stop()
  }

  /** A visit ends when its client has paused for longer than this. */
  def cut(lines: RDD[String], pauseSeconds: Long): RDD[Visit] =
    lines
      .collect { case Request(client, time, path) =>
        Moment(client, OffsetDateTime.parse(time, Time).toEpochSecond) -> path
      }
      .repartitionAndSortWithinPartitions(ByClient(lines.getNumPartitions.max(1)))
      .mapPartitions { sorted =>
        val requests = sorted.buffered
        Iterator.continually(requests).takeWhile(_.hasNext).map(nextVisit(_, pauseSeconds))
      }

  private def nextVisit(
      requests: collection.BufferedIterator[(Moment, String)],
      pauseSeconds: Long): Visit = {
    var last = requests.head._1
    val paths = Vector.newBuilder[String]
    def continues(at: Moment) = at.client == last.client && at.second - last.second <= pauseSeconds
    while (requests.hasNext && continues(requests.head._1)) {
      last = requests.head._1
      paths += requests.next()._2
    }
    Visit(last.client, paths.result())
  }
}
