package org.apache.spark

import org.apache.spark.scheduler._
import scala.annotation.unused

/** A listener that takes every event in one method. */
class SparkFirehoseListener extends SparkListenerInterface {
  def onEvent(@unused event: SparkListenerEvent): Unit = ()

  override def onEnvironmentUpdate(event: SparkListenerEnvironmentUpdate): Unit = onEvent(event)
  override def onApplicationStart(event: SparkListenerApplicationStart): Unit = onEvent(event)
  override def onApplicationEnd(event: SparkListenerApplicationEnd): Unit = onEvent(event)
  override def onJobStart(event: SparkListenerJobStart): Unit = onEvent(event)
  override def onJobEnd(event: SparkListenerJobEnd): Unit = onEvent(event)
  override def onStageSubmitted(event: SparkListenerStageSubmitted): Unit = onEvent(event)
  override def onStageCompleted(event: SparkListenerStageCompleted): Unit = onEvent(event)
  override def onTaskStart(event: SparkListenerTaskStart): Unit = onEvent(event)
  override def onTaskEnd(event: SparkListenerTaskEnd): Unit = onEvent(event)
  override def onSpeculativeTaskSubmitted(event: SparkListenerSpeculativeTaskSubmitted): Unit =
    onEvent(event)
  override def onExecutorAdded(event: SparkListenerExecutorAdded): Unit = onEvent(event)
  override def onExecutorRemoved(event: SparkListenerExecutorRemoved): Unit = onEvent(event)
  override def onBlockManagerAdded(event: SparkListenerBlockManagerAdded): Unit = onEvent(event)
  override def onBlockManagerRemoved(event: SparkListenerBlockManagerRemoved): Unit = onEvent(event)
  override def onBlockUpdated(event: SparkListenerBlockUpdated): Unit = onEvent(event)
  override def onUnpersistRDD(event: SparkListenerUnpersistRDD): Unit = onEvent(event)
  override def onTaskGettingResult(event: SparkListenerTaskGettingResult): Unit = onEvent(event)
  override def onExecutorMetricsUpdate(event: SparkListenerExecutorMetricsUpdate): Unit = onEvent(
    event)
  override def onStageExecutorMetrics(event: SparkListenerStageExecutorMetrics): Unit = onEvent(
    event)
  override def onExecutorExcluded(event: SparkListenerExecutorExcluded): Unit = onEvent(event)
  override def onExecutorUnexcluded(event: SparkListenerExecutorUnexcluded): Unit = onEvent(event)
  override def onNodeExcluded(event: SparkListenerNodeExcluded): Unit = onEvent(event)
  override def onNodeUnexcluded(event: SparkListenerNodeUnexcluded): Unit = onEvent(event)
  override def onOtherEvent(event: SparkListenerEvent): Unit = onEvent(event)
}
