package org.apache.spark.util.random

import java.util.SplittableRandom

/**
 * Marsaglia's generator, for Apache's MLlib. A seed gives other numbers than it does on Spark. Not
 * for several threads.
 */
private[spark] class XORShiftRandom(seed: Long) extends java.util.Random(seed) {

  /** Set by the superclass's constructor, through `setSeed`. Never zero. */
  private var state: Long = _

  def this() = this(new SplittableRandom().nextLong())

  override def setSeed(seed: Long): Unit = {
    super.setSeed(seed)
    state = new SplittableRandom(seed).nextLong() | 1
  }

  override protected def next(bits: Int): Int = {
    state ^= state << 13
    state ^= state >>> 7
    state ^= state << 17
    (state >>> (64 - bits)).toInt
  }
}
