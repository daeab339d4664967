package org.apache.spark.scheduler

import org.apache.spark.executor.TaskMetrics
import org.apache.spark.storage.RDDInfo
import scala.collection.mutable

/**
 * One attempt at a stage. A listener meets the same object from the attempt's submission to its
 * end, and it changes only between that listener's events. Times are in milliseconds since the epoch.
 */
class StageInfo(
    val stageId: Int,
    attempt: Int,
    val name: String,
    val numTasks: Int,
    val rddInfos: Seq[RDDInfo],
    val parentIds: Seq[Int],
    val details: String,
    val taskMetrics: TaskMetrics,
    val shuffleDepId: Option[Int]) {
  var submissionTime: Option[Long] = None
  var completionTime: Option[Long] = None
  var failureReason: Option[String] = None

  /** By id, the named accumulators and the metrics that the attempt's tasks added to. */
  val accumulables: mutable.HashMap[Long, AccumulableInfo] = mutable.HashMap.empty

  def attemptNumber(): Int = attempt
  def resourceProfileId: Int = 0

  def getStatusString: String =
    if (completionTime.isEmpty) "running" else failureReason.fold("succeeded")(_ => "failed")
}

/**
 * An accumulator, or a metric under a name that begins with `internal.metrics.`.
 *
 * @param update what one task added; empty for a stage
 * @param value the sum so far: over the stage for a metric, over all stages for an accumulator
 */
case class AccumulableInfo(
    id: Long,
    name: Option[String],
    update: Option[Any],
    value: Option[Any],
    internal: Boolean,
    countFailedValues: Boolean,
    metadata: Option[String] = None)
