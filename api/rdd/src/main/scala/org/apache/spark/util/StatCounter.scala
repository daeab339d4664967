package org.apache.spark.util

import java.util.Locale

import bulti.operators.Moments

/** The count, mean, variance and extremes of some numbers. Object files hold its one field. */
@SerialVersionUID(1L)
class StatCounter private[spark] (private val moments: Moments) extends Serializable {
  def this() = this(new Moments)

  def this(values: IterableOnce[Double]) = {
    this()
    merge(values)
  }

  def merge(value: Double): StatCounter = {
    moments.add(value)
    this
  }

  def merge(values: IterableOnce[Double]): StatCounter = {
    values.iterator.foreach(merge(_: Double))
    this
  }

  def merge(other: StatCounter): StatCounter = {
    moments.add(other.moments)
    this
  }

  def copy(): StatCounter = new StatCounter().merge(this)

  def count: Long = moments.count()

  def mean: Double = moments.mean()

  def sum: Double = mean * count

  def max: Double = moments.greatest()

  def min: Double = moments.least()

  def variance: Double = popVariance

  def popVariance: Double = moments.populationVariance()

  def sampleVariance: Double = moments.sampleVariance()

  def stdev: Double = popStdev

  def popStdev: Double = Math.sqrt(popVariance)

  def sampleStdev: Double = Math.sqrt(sampleVariance)

  override def toString: String = "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)"
    .formatLocal(Locale.ROOT, count, mean, stdev, max, min)
}

object StatCounter {
  def apply(values: IterableOnce[Double]): StatCounter = new StatCounter(values)

  def apply(values: Double*): StatCounter = new StatCounter(values)
}
