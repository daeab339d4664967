package org.apache.spark.scheduler

import java.util.Properties
import org.apache.spark.TaskEndReason
import org.apache.spark.executor.{ExecutorMetrics, TaskMetrics}
import org.apache.spark.scheduler.cluster.ExecutorInfo
import org.apache.spark.storage.{BlockManagerId, BlockUpdatedInfo}

/** What a [[SparkListener]] hears. Times are in milliseconds since the epoch. */
trait SparkListenerEvent {
  protected[spark] def logEvent: Boolean = true
}

case class SparkListenerEnvironmentUpdate(
    environmentDetails: collection.Map[String, collection.Seq[(String, String)]])
    extends SparkListenerEvent

case class SparkListenerApplicationStart(
    appName: String,
    appId: Option[String],
    time: Long,
    sparkUser: String,
    appAttemptId: Option[String],
    driverLogs: Option[collection.Map[String, String]] = None,
    driverAttributes: Option[collection.Map[String, String]] = None)
    extends SparkListenerEvent

case class SparkListenerApplicationEnd(time: Long, exitCode: Option[Int] = None)
    extends SparkListenerEvent

case class SparkListenerJobStart(
    jobId: Int,
    time: Long,
    stageInfos: Seq[StageInfo],
    properties: Properties = null)
    extends SparkListenerEvent {
  val stageIds: Seq[Int] = stageInfos.map(_.stageId)
}

case class SparkListenerJobEnd(jobId: Int, time: Long, jobResult: JobResult)
    extends SparkListenerEvent

sealed trait JobResult
case object JobSucceeded extends JobResult
case class JobFailed(exception: Exception) extends JobResult

case class SparkListenerStageSubmitted(stageInfo: StageInfo, properties: Properties = null)
    extends SparkListenerEvent

case class SparkListenerStageCompleted(stageInfo: StageInfo) extends SparkListenerEvent

case class SparkListenerTaskStart(stageId: Int, stageAttemptId: Int, taskInfo: TaskInfo)
    extends SparkListenerEvent

case class SparkListenerTaskEnd(
    stageId: Int,
    stageAttemptId: Int,
    taskType: String,
    reason: TaskEndReason,
    taskInfo: TaskInfo,
    taskExecutorMetrics: ExecutorMetrics,
    taskMetrics: TaskMetrics)
    extends SparkListenerEvent

case class SparkListenerSpeculativeTaskSubmitted(stageId: Int, stageAttemptId: Int = 0)
    extends SparkListenerEvent

case class SparkListenerExecutorAdded(time: Long, executorId: String, executorInfo: ExecutorInfo)
    extends SparkListenerEvent

case class SparkListenerExecutorRemoved(time: Long, executorId: String, reason: String)
    extends SparkListenerEvent

case class SparkListenerBlockManagerAdded(
    time: Long,
    blockManagerId: BlockManagerId,
    maxMem: Long,
    maxOnHeapMem: Option[Long] = None,
    maxOffHeapMem: Option[Long] = None)
    extends SparkListenerEvent

case class SparkListenerBlockManagerRemoved(time: Long, blockManagerId: BlockManagerId)
    extends SparkListenerEvent

case class SparkListenerBlockUpdated(blockUpdatedInfo: BlockUpdatedInfo) extends SparkListenerEvent

case class SparkListenerUnpersistRDD(rddId: Int) extends SparkListenerEvent

// Bulti sends none of the events below. A listener that is ready for them must still compile.

case class SparkListenerTaskGettingResult(taskInfo: TaskInfo) extends SparkListenerEvent

case class SparkListenerExecutorMetricsUpdate(
    execId: String,
    accumUpdates: Seq[(Long, Int, Int, Seq[AccumulableInfo])],
    executorUpdates: collection.Map[(Int, Int), ExecutorMetrics] = Map.empty)
    extends SparkListenerEvent

case class SparkListenerStageExecutorMetrics(
    execId: String,
    stageId: Int,
    stageAttemptId: Int,
    executorMetrics: ExecutorMetrics)
    extends SparkListenerEvent

case class SparkListenerExecutorExcluded(time: Long, executorId: String, taskFailures: Int)
    extends SparkListenerEvent

case class SparkListenerExecutorUnexcluded(time: Long, executorId: String)
    extends SparkListenerEvent

case class SparkListenerNodeExcluded(time: Long, hostId: String, executorFailures: Int)
    extends SparkListenerEvent

case class SparkListenerNodeUnexcluded(time: Long, hostId: String) extends SparkListenerEvent
