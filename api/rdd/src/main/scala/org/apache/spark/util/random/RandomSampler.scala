package org.apache.spark.util.random

import scala.reflect.ClassTag

/** Something random that a seed makes repeatable. */
trait Pseudorandom {
  def setSeed(seed: Long): Unit
}

/** Picks records at random. */
trait RandomSampler[T, U] extends Pseudorandom with Cloneable with Serializable {

  /** How often the next record is in the sample. */
  def sample(): Int

  def sample(items: Iterator[T]): Iterator[U] =
    items.flatMap(item => Iterator.fill(sample())(item.asInstanceOf[U]))

  override def clone: RandomSampler[T, U] =
    throw new UnsupportedOperationException(s"${getClass.getName} must override clone.")
}

/** Draws a number below 1 for each record, and picks those from `lb` until `ub`, or the others. */
class BernoulliCellSampler[T](lb: Double, ub: Double, complement: Boolean = false)
    extends RandomSampler[T, T] {
  private val random = new XORShiftRandom

  override def setSeed(seed: Long): Unit = random.setSeed(seed)

  override def sample(): Int = {
    val drawn = random.nextDouble()
    if ((lb <= drawn && drawn < ub) != complement) 1 else 0
  }

  /** With the same seed, it picks the records that this one leaves. */
  def cloneComplement(): BernoulliCellSampler[T] = new BernoulliCellSampler(lb, ub, !complement)

  override def clone: BernoulliCellSampler[T] = new BernoulliCellSampler(lb, ub, complement)
}

/** Picks each record with the probability `fraction`. */
class BernoulliSampler[T](fraction: Double)(implicit tag: ClassTag[T]) extends RandomSampler[T, T] {
  require(
    fraction >= -1e-6 && fraction <= 1 + 1e-6,
    s"The sampling fraction must be from 0 to 1, but got $fraction.")
  private val cell = new BernoulliCellSampler[T](0, fraction)

  override def setSeed(seed: Long): Unit = cell.setSeed(seed)

  override def sample(): Int = cell.sample()

  override def clone: BernoulliSampler[T] = new BernoulliSampler(fraction)
}

/** Picks each record `fraction` times on average. Gap sampling would change no probability. */
class PoissonSampler[T](fraction: Double, useGapSamplingIfPossible: Boolean)
    extends RandomSampler[T, T] {
  require(fraction >= -1e-6, s"The sampling fraction must not be negative, but got $fraction.")
  private val random = new XORShiftRandom

  def this(fraction: Double) = this(fraction, true)

  override def setSeed(seed: Long): Unit = random.setSeed(seed)

  /** Counts the arrivals, with exponential gaps between them, that come before `fraction`. */
  override def sample(): Int =
    Iterator.iterate(gap())(_ + gap()).takeWhile(_ < fraction).size

  override def clone: PoissonSampler[T] = new PoissonSampler(fraction, useGapSamplingIfPossible)

  private def gap(): Double = -Math.log1p(-random.nextDouble())
}

/** For Apache's MLlib. */
private[spark] object SamplingUtils {

  /** Up to `size` of the records, all equally likely, and how many records there were. */
  def reservoirSampleAndCount[T: ClassTag](
      records: Iterator[T],
      size: Int,
      seed: Long): (Array[T], Long) = {
    val random = new XORShiftRandom(seed)
    val kept = new Array[T](size)
    var count = 0L
    for (record <- records) {
      val place = if (count < size) count else random.nextLong(count + 1)
      if (place < size) kept(place.toInt) = record
      count += 1
    }
    (if (count < size) kept.take(count.toInt) else kept, count)
  }
}
