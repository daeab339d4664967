package org.apache.spark

import org.apache.spark.scheduler.AccumulableInfo
import org.apache.spark.storage.BlockManagerId

/** How a task ended, as a listener hears it. */
sealed trait TaskEndReason

case object Success extends TaskEndReason

sealed trait TaskFailedReason extends TaskEndReason {
  def toErrorString: String

  /** Whether it brings the task nearer to `spark.task.maxFailures`. */
  def countTowardsTaskFailures: Boolean = true
}

/**
 * The task threw. `exception` is empty, and so is `stackTrace`, if the exception could not be
 * serialized. The last three fields are always empty, and let Spark's patterns match.
 */
case class ExceptionFailure(
    className: String,
    description: String,
    stackTrace: Array[StackTraceElement],
    fullStackTrace: String,
    exception: Option[Throwable],
    accumUpdates: Seq[AccumulableInfo] = Nil,
    accums: Seq[util.AccumulatorV2[_, _]] = Nil,
    metricPeaks: Seq[Long] = Nil)
    extends TaskFailedReason {
  override def toErrorString: String = fullStackTrace
}

/** A shuffle's output could not be had. Only `message` says whose: the ids of the map side are -1. */
case class FetchFailed(
    bmAddress: BlockManagerId,
    shuffleId: Int,
    mapId: Long,
    mapIndex: Int,
    reduceId: Int,
    message: String)
    extends TaskFailedReason {
  override def toErrorString: String = s"FetchFailed (reduceId=$reduceId): $message"
  override def countTowardsTaskFailures: Boolean = false
}

/** The task was cancelled, or another attempt at its partition won. */
case class TaskKilled(
    reason: String,
    accumUpdates: Seq[AccumulableInfo] = Nil,
    accums: Seq[util.AccumulatorV2[_, _]] = Nil,
    metricPeaks: Seq[Long] = Nil)
    extends TaskFailedReason {
  override def toErrorString: String = s"TaskKilled ($reason)"
  override def countTowardsTaskFailures: Boolean = false
}

case class ExecutorLostFailure(
    execId: String,
    exitCausedByApp: Boolean = true,
    reason: Option[String])
    extends TaskFailedReason {
  override def toErrorString: String =
    s"ExecutorLostFailure (executor $execId)${reason.fold("")(": " + _)}"
  override def countTowardsTaskFailures: Boolean = exitCausedByApp
}

// Bulti gives none of the reasons below. A listener that matches on them must still link.

case class TaskCommitDenied(jobID: Int, partitionID: Int, attemptNumber: Int)
    extends TaskFailedReason {
  override def toErrorString: String = toString
  override def countTowardsTaskFailures: Boolean = false
}

case object Resubmitted extends TaskFailedReason {
  override def toErrorString: String = toString
}

case object TaskResultLost extends TaskFailedReason {
  override def toErrorString: String = toString
}

case object UnknownReason extends TaskFailedReason {
  override def toErrorString: String = toString
}
