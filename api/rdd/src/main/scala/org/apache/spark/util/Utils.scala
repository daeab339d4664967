package org.apache.spark.util

import scala.collection.immutable.ArraySeq

/** What Apache's MLlib calls of Spark's helpers. */
private[spark] object Utils {
  val random = new java.util.Random

  def nonNegativeMod(number: Int, divisor: Int): Int = Math.floorMod(number, divisor)
}

/** For Apache's MLlib. */
private[spark] object ArrayImplicits {
  implicit class SparkArrayOps[T](array: Array[T]) {

    /** A view of the array, not a copy. */
    def toImmutableArraySeq: ArraySeq[T] = ArraySeq.unsafeWrapArray(array)
  }
}
