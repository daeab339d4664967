package org.apache.spark.rdd

import bulti.api.ApiResults
import bulti.operators.{Approximation, Histograms, Moments}
import org.apache.spark.partial.{BoundedDouble, PartialResult}
import org.apache.spark.util.StatCounter

/** The statistics of an RDD of numbers. */
@SerialVersionUID(1L)
class DoubleRDDFunctions(self: RDD[Double]) extends Serializable {
  def sum(): Double = Moments.sum(self.apiCall, self.planNode)

  /** All the statistics, from one job. */
  def stats(): StatCounter = new StatCounter(Moments.of(self.apiCall, self.planNode))

  def mean(): Double = stats().mean

  def variance(): Double = stats().variance

  def popVariance(): Double = stats().popVariance

  def sampleVariance(): Double = stats().sampleVariance

  def stdev(): Double = stats().stdev

  def popStdev(): Double = stats().popStdev

  def sampleStdev(): Double = stats().sampleStdev

  def meanApprox(timeout: Long, confidence: Double = 0.95): PartialResult[BoundedDouble] =
    ApiResults.bounded(Approximation.mean(self.apiCall, self.planNode, timeout, confidence))

  def sumApprox(timeout: Long, confidence: Double = 0.95): PartialResult[BoundedDouble] =
    ApiResults.bounded(Approximation.sum(self.apiCall, self.planNode, timeout, confidence))

  /** The edges and counts of equal buckets from the least number to the greatest. */
  def histogram(bucketCount: Int): (Array[Double], Array[Long]) =
    Histograms.even(self.apiCall, self.planNode, bucketCount)

  /** A bucket holds its lower edge; the last holds its upper edge too. */
  def histogram(buckets: Array[Double], evenBuckets: Boolean = false): Array[Long] =
    Histograms.count(self.apiCall, self.planNode, buckets, evenBuckets)
}
