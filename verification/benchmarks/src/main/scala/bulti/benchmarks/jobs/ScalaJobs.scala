package bulti.benchmarks.jobs

import bulti.benchmarks.jobs.Digests.mix
import java.util.{Arrays, Locale}
import java.util.function.Supplier
import org.apache.spark.rdd.RDD

/** The classic jobs as a Scala programmer writes them. They give the answers of `ClassicJobs`. */
private[jobs] object ScalaJobs {
  final case class Article(name: String, category: String, cents: Int)
  final case class Purchase(shop: String, quantity: Int)
  final case class Click(second: Long, page: String)

  /** The sum of some points, and how many they are. */
  final case class Cluster(sum: Array[Double], size: Long) {
    def +(other: Cluster): Cluster =
      Cluster(Array.tabulate(sum.length)(axis => sum(axis) + other.sum(axis)), size + other.size)

    def center: Array[Double] = sum.map(_ / size.toDouble)
  }

  /** The classes that these jobs shuffle. */
  def shuffledClasses: Array[Class[_]] =
    Array(classOf[Article], classOf[Purchase], classOf[Click], classOf[Cluster])

  def wordCount(in: Input): String =
    digest(lines(in, TextData.PROSE).flatMap(_.split(" ")).map((_, 1)).reduceByKey(_ + _)) {
      case (word, count) => mix(word.hashCode, count)
    }

  def sort(in: Input, output: String): Supplier[String] = {
    val sorted = lines(in, TextData.KEYED_LINES).sortBy(_.take(TextData.KEY_LENGTH))
    sorted.saveAsTextFile(output)
    () => Digests.ofSavedLines(in.context, output, sorted.getNumPartitions)
  }

  def pageRank(in: Input): String = {
    val links = lines(in, TextData.LINKS)
      .map(_.split(" "))
      .map(ends => (ends(0).toLong, ends(1).toLong))
      .groupByKey()
      .cache()
    val ranks = (1 to ClassicJobs.RANK_ROUNDS).foldLeft(links.mapValues(_ => 1.0)) { (ranks, _) =>
      links
        .join(ranks)
        .values
        .flatMap { case (targets, rank) =>
          val share = rank / targets.size
          targets.map((_, share))
        }
        .reduceByKey(_ + _)
        .mapValues(0.15 + 0.85 * _)
    }
    "%.6e".formatLocal(Locale.ROOT, ranks.map { case (page, rank) => rank * (page % 7) }.sum())
  }

  def join(in: Input): String = {
    val articles = lines(in, TextData.PRODUCTS)
      .map(_.split(","))
      .map(columns => (columns(0).toLong, Article(columns(1), columns(2), columns(3).toInt)))
    val revenue = lines(in, TextData.SALES)
      .map(_.split(","))
      .map(columns => (columns(0).toLong, Purchase(columns(1), columns(2).toInt)))
      .join(articles)
      .collect {
        case (_, (Purchase(shop, quantity), Article(name, category, cents))) if shop != name =>
          (category, quantity.toLong * cents)
      }
      .reduceByKey(_ + _)
    digest(revenue) { case (category, total) => mix(category.hashCode, total) }
  }

  def sessions(in: Input): String = {
    val users = lines(in, TextData.VIEWS)
      .map(_.split(","))
      .map(columns => (columns(0), Click(columns(1).toLong, columns(2))))
      .groupByKey()
      .mapValues(entryPages)
    digest(users) { case (user, pages) =>
      mix(user.hashCode, pages.foldLeft(0L)((hash, page) => mix(hash, page.hashCode)))
    }
  }

  def kMeans(in: Input): String = {
    val points = lines(in, TextData.POINTS).map(_.split(" ").map(_.toInt.toDouble)).cache()
    val first = points.take(ClassicJobs.CLUSTERS).toVector
    val centers = (1 to ClassicJobs.CLUSTER_ROUNDS).foldLeft(first) { (centers, _) =>
      val clusters = points
        .map(point => (centers.indices.minBy(i => distance(point, centers(i))), Cluster(point, 1)))
        .reduceByKey(_ + _)
        .collectAsMap()
      Vector.tabulate(centers.size)(i => clusters.get(i).fold(centers(i))(_.center))
    }
    Arrays.deepHashCode(centers.toArray[AnyRef]).toHexString
  }

  /** The pages at which a user's sessions began. */
  private def entryPages(clicks: Iterable[Click]): List[String] = {
    val ordered = clicks.toList.sortBy(click => (click.second, click.page))
    ordered.head.page :: ordered.zip(ordered.tail).collect {
      case (last, next) if next.second - last.second >= ClassicJobs.SESSION_GAP_SECONDS => next.page
    }
  }

  private def distance(point: Array[Double], center: Array[Double]): Double = {
    var sum = 0.0
    var axis = 0
    while (axis < point.length) {
      val difference = point(axis) - center(axis)
      sum += difference * difference
      axis += 1
    }
    sum
  }

  private def lines(in: Input, file: TextData): RDD[String] =
    in.context.sc.textFile(in.path(file), Input.PARTITIONS)

  private def digest[T](records: RDD[T])(fingerprint: T => Long): String =
    Digests.inAnyOrder[T](records.toJavaRDD(), fingerprint(_))
}
