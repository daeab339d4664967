package org.apache.spark.scheduler

import scala.collection.mutable

import org.apache.spark.internal.Logging

/** Logs, at the end of each stage, how time and bytes were spread over its successful tasks. */
class StatsReportListener extends SparkListener with Logging {
  private val percentiles = List(0, 5, 10, 25, 50, 75, 90, 95, 100)
  private val measures = List[(String, SparkListenerTaskEnd => Long)](
    "task runtime (ms)" -> (_.taskInfo.duration),
    "fetch wait time (ms)" -> (_.taskMetrics.shuffleReadMetrics.fetchWaitTime),
    "shuffle bytes written" -> (_.taskMetrics.shuffleWriteMetrics.bytesWritten),
    "remote bytes read" -> (_.taskMetrics.shuffleReadMetrics.remoteBytesRead),
    "task result size (bytes)" -> (_.taskMetrics.resultSize)
  )

  /** For each attempt at a stage that is under way, a row of the measures for each task. */
  private val rows = mutable.HashMap.empty[(Int, Int), mutable.ArrayBuffer[Array[Long]]]

  override def onStageSubmitted(event: SparkListenerStageSubmitted): Unit =
    rows(attemptOf(event.stageInfo)) = mutable.ArrayBuffer.empty

  override def onTaskEnd(event: SparkListenerTaskEnd): Unit =
    for (tasks <- rows.get((event.stageId, event.stageAttemptId)) if event.taskInfo.successful) {
      tasks += measures.map(_._2(event)).toArray
    }

  override def onStageCompleted(event: SparkListenerStageCompleted): Unit = {
    val stage = event.stageInfo
    for (tasks <- rows.remove(attemptOf(stage)) if tasks.nonEmpty) {
      val lines = measures.zipWithIndex.map { case ((name, _), column) =>
        val sorted = tasks.map(_(column)).sorted
        val values =
          percentiles.map(at => sorted(Math.min(at * sorted.size / 100, sorted.size - 1)))
        s"$name: ${values.mkString(" ")}"
      }
      logInfo(
        s"Finished stage ${stage.stageId} (${stage.name}) with ${tasks.size} tasks. Percentiles" +
          s" ${percentiles.mkString(" ")} of${lines.mkString("\n  ", "\n  ", "")}")
    }
  }

  private def attemptOf(stage: StageInfo) = (stage.stageId, stage.attemptNumber())
}
