package org.apache.spark.util

import java.io.Closeable

import scala.collection.immutable.ArraySeq
import scala.util.Using

/** What Apache's MLlib and example programs call of Spark's helpers. */
private[spark] object Utils {
  val random = new java.util.Random

  def nonNegativeMod(number: Int, divisor: Int): Int = Math.floorMod(number, divisor)

  def getSystemProperties: scala.collection.Map[String, String] = sys.props.toMap

  def tryWithResource[R <: Closeable, T](open: => R)(use: R => T): T = Using.resource(open)(use)
}

/** For Apache's MLlib. */
private[spark] object ArrayImplicits {
  implicit class SparkArrayOps[T](array: Array[T]) {

    /** A view of the array, not a copy. */
    def toImmutableArraySeq: ArraySeq[T] = ArraySeq.unsafeWrapArray(array)
  }
}
