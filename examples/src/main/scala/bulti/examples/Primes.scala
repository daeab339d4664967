package bulti.examples

import org.apache.spark.{Partition, SparkConf, SparkContext, TaskContext}
import org.apache.spark.rdd.RDD
import org.apache.spark.scheduler.{SparkListener, SparkListenerTaskEnd}
import scala.collection.mutable

/** An RDD of one's own: the primes below a limit, of which each partition sieves a range. */
final class Primes(sc: SparkContext, limit: Int, ranges: Int) extends RDD[Int](sc, Nil) {
  override protected def getPartitions: Array[Partition] = {
    def bound(index: Int) = (limit.toLong * index / ranges).toInt
    Array.tabulate(ranges)(index => Primes.Sieve(index, bound(index), bound(index + 1)))
  }

  override def compute(split: Partition, task: TaskContext): Iterator[Int] =
    split.asInstanceOf[Primes.Sieve].primes
}

/** Counts primes, while a listener reports each task. */
object Primes {
  private final case class Sieve(index: Int, from: Int, until: Int) extends Partition {
    def primes: Iterator[Int] = {
      val composite = new mutable.BitSet
      for (factor <- 2 to math.sqrt(until.toDouble).toInt) {
        val first = math.max(factor.toLong, (from + factor - 1L) / factor) * factor
        if (first < until)
          Range(first.toInt, until, factor).foreach(multiple => composite += multiple - from)
      }
      Iterator.range(from.max(2), until).filterNot(number => composite(number - from))
    }
  }

  private object Reporter extends SparkListener {
    override def onTaskEnd(task: SparkListenerTaskEnd): Unit =
      println(
        s"Range ${task.taskInfo.index} took ${task.taskMetrics.executorRunTime} ms on ${task.taskInfo.host}")
  }

  def main(arguments: Array[String]): Unit = {
    val limit = arguments.headOption.fold(10000000)(_.toInt)
    val sc = new SparkContext(new SparkConf().setAppName("Primes"))
    sc.addSparkListener(Reporter)
    val count =
      try new Primes(sc, limit, 4).count()
      finally sc.stop()
    println(s"There are $count primes below $limit")
  }
}
