package org.apache.spark.scheduler

/** Every call that a listener may get. Extend [[SparkListener]] instead. */
trait SparkListenerInterface {
  def onEnvironmentUpdate(event: SparkListenerEnvironmentUpdate): Unit
  def onApplicationStart(event: SparkListenerApplicationStart): Unit
  def onApplicationEnd(event: SparkListenerApplicationEnd): Unit
  def onJobStart(event: SparkListenerJobStart): Unit
  def onJobEnd(event: SparkListenerJobEnd): Unit
  def onStageSubmitted(event: SparkListenerStageSubmitted): Unit
  def onStageCompleted(event: SparkListenerStageCompleted): Unit
  def onTaskStart(event: SparkListenerTaskStart): Unit
  def onTaskEnd(event: SparkListenerTaskEnd): Unit
  def onSpeculativeTaskSubmitted(event: SparkListenerSpeculativeTaskSubmitted): Unit
  def onExecutorAdded(event: SparkListenerExecutorAdded): Unit
  def onExecutorRemoved(event: SparkListenerExecutorRemoved): Unit
  def onBlockManagerAdded(event: SparkListenerBlockManagerAdded): Unit
  def onBlockManagerRemoved(event: SparkListenerBlockManagerRemoved): Unit
  def onBlockUpdated(event: SparkListenerBlockUpdated): Unit
  def onUnpersistRDD(event: SparkListenerUnpersistRDD): Unit
  def onTaskGettingResult(event: SparkListenerTaskGettingResult): Unit
  def onExecutorMetricsUpdate(event: SparkListenerExecutorMetricsUpdate): Unit
  def onStageExecutorMetrics(event: SparkListenerStageExecutorMetrics): Unit
  def onExecutorExcluded(event: SparkListenerExecutorExcluded): Unit
  def onExecutorUnexcluded(event: SparkListenerExecutorUnexcluded): Unit
  def onNodeExcluded(event: SparkListenerNodeExcluded): Unit
  def onNodeUnexcluded(event: SparkListenerNodeUnexcluded): Unit
  def onOtherEvent(event: SparkListenerEvent): Unit
}

/**
 * Follows an application: override the calls of interest. They come in order, on a thread that
 * serves this listener alone, and what they throw is logged.
 */
abstract class SparkListener extends SparkListenerInterface {
  override def onEnvironmentUpdate(event: SparkListenerEnvironmentUpdate): Unit = ()
  override def onApplicationStart(event: SparkListenerApplicationStart): Unit = ()
  override def onApplicationEnd(event: SparkListenerApplicationEnd): Unit = ()
  override def onJobStart(event: SparkListenerJobStart): Unit = ()
  override def onJobEnd(event: SparkListenerJobEnd): Unit = ()
  override def onStageSubmitted(event: SparkListenerStageSubmitted): Unit = ()
  override def onStageCompleted(event: SparkListenerStageCompleted): Unit = ()
  override def onTaskStart(event: SparkListenerTaskStart): Unit = ()
  override def onTaskEnd(event: SparkListenerTaskEnd): Unit = ()
  override def onSpeculativeTaskSubmitted(event: SparkListenerSpeculativeTaskSubmitted): Unit = ()
  override def onExecutorAdded(event: SparkListenerExecutorAdded): Unit = ()
  override def onExecutorRemoved(event: SparkListenerExecutorRemoved): Unit = ()
  override def onBlockManagerAdded(event: SparkListenerBlockManagerAdded): Unit = ()
  override def onBlockManagerRemoved(event: SparkListenerBlockManagerRemoved): Unit = ()
  override def onBlockUpdated(event: SparkListenerBlockUpdated): Unit = ()
  override def onUnpersistRDD(event: SparkListenerUnpersistRDD): Unit = ()
  override def onTaskGettingResult(event: SparkListenerTaskGettingResult): Unit = ()
  override def onExecutorMetricsUpdate(event: SparkListenerExecutorMetricsUpdate): Unit = ()
  override def onStageExecutorMetrics(event: SparkListenerStageExecutorMetrics): Unit = ()
  override def onExecutorExcluded(event: SparkListenerExecutorExcluded): Unit = ()
  override def onExecutorUnexcluded(event: SparkListenerExecutorUnexcluded): Unit = ()
  override def onNodeExcluded(event: SparkListenerNodeExcluded): Unit = ()
  override def onNodeUnexcluded(event: SparkListenerNodeUnexcluded): Unit = ()
  override def onOtherEvent(event: SparkListenerEvent): Unit = ()
}
