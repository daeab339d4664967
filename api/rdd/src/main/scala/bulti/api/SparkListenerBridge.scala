package bulti.api

import bulti.core.message.RemoteFailure
import bulti.core.task.{TaskMetrics => Counters}
import bulti.driver.event.{DetailListener, Event, TaskEnding}
import java.util.{List => JavaList, Map => JavaMap, Properties}
import org.apache.spark._
import org.apache.spark.executor.{ExecutorMetrics, TaskMetrics}
import org.apache.spark.scheduler._
import org.apache.spark.scheduler.cluster.ExecutorInfo
import org.apache.spark.storage.{BlockManagerId, BlockUpdatedInfo, RDDBlockId, StorageLevel}
import scala.collection.mutable
import scala.jdk.CollectionConverters._

/** Tells one listener the engine's events in Spark's words. Bridges to one listener are equal. */
final case class SparkListenerBridge(listener: SparkListenerInterface) extends DetailListener {

  /** By stage and attempt. One that has ended stays until its last task has. */
  private val stages = mutable.Map.empty[(Int, Int), HeardStage]
  private val executors = mutable.Map.empty[String, BlockManagerId]
  private var additions = Seq.empty[DetailListener.Addition]

  override def missed(beginning: Event): Unit = {
    val _ = beginning match {
      case stage: Event.StageSubmitted => remember(stage)
      case added: Event.ExecutorAdded => remember(added)
      case _ =>
    }
  }

  override def accumulated(latest: JavaList[DetailListener.Addition]): Unit =
    additions = latest.asScala.toSeq

  override def on(event: Event): Unit = event match {
    case task: Event.TaskStarted => taskStarted(task)
    case task: Event.TaskEnded => taskEnded(task)
    case stage: Event.StageSubmitted =>
      listener.onStageSubmitted(
        SparkListenerStageSubmitted(remember(stage), properties(stage.properties)))
    case stage: Event.StageEnded => stageEnded(stage)
    case job: Event.JobStarted =>
      val planned = job.stages.asScala.toList.map(stage =>
        HeardStage.describe(stage, 0, stage.tasks, new Counters))
      listener.onJobStart(
        SparkListenerJobStart(job.job, job.time, planned, properties(job.properties)))
    case job: Event.JobEnded =>
      val result =
        Option(job.failure).fold[JobResult](JobSucceeded)(why => JobFailed(new SparkException(why)))
      listener.onJobEnd(SparkListenerJobEnd(job.job, job.time, result))
    case block: Event.BlockUpdated => blockUpdated(block)
    case dropped: Event.DatasetUnpersisted =>
      listener.onUnpersistRDD(SparkListenerUnpersistRDD(dropped.dataset))
    case added: Event.ExecutorAdded => executorAdded(added)
    case removed: Event.ExecutorRemoved => executorRemoved(removed)
    case start: Event.ApplicationStarted => applicationStarted(start)
    case end: Event.ApplicationEnded =>
      listener.onApplicationEnd(SparkListenerApplicationEnd(end.time, Some(end.exitCode)))
    case _ =>
  }

  override def toString: String = listener.getClass.getName

  private def applicationStarted(start: Event.ApplicationStarted): Unit = {
    RunningContext.awaitStart()
    val environment = Map(
      "Spark Properties" -> start.settings.values.asScala.toSeq.sorted,
      "System Properties" -> sys.props.toSeq.filterNot(_._1.startsWith("spark.")).sorted)
    try listener.onEnvironmentUpdate(SparkListenerEnvironmentUpdate(environment))
    finally
      listener.onApplicationStart(
        SparkListenerApplicationStart(
          start.name,
          Some(start.id),
          start.time,
          start.user,
          Option(start.attempt)))
  }

  private def remember(event: Event.StageSubmitted): StageInfo = {
    val stage = new HeardStage(event.stage, event.attempt, event.tasks)
    stage.info.submissionTime = Some(event.time)
    stages((event.stage.id, event.attempt)) = stage
    stage.info
  }

  private def stageEnded(event: Event.StageEnded): Unit =
    for (stage <- stages.get((event.stage.id, event.attempt))) {
      stage.info.completionTime = Some(event.time)
      stage.info.failureReason = Option(event.failure)
      forgetIfOver(stage)
      listener.onStageCompleted(SparkListenerStageCompleted(stage.info))
    }

  private def taskStarted(event: Event.TaskStarted): Unit = {
    val task = event.task
    for (stage <- stages.get((task.stage, task.stageAttempt))) {
      val start = SparkListenerTaskStart(task.stage, task.stageAttempt, stage.start(task))
      try
        if (task.speculative)
          listener.onSpeculativeTaskSubmitted(
            SparkListenerSpeculativeTaskSubmitted(task.stage, task.stageAttempt))
      finally listener.onTaskStart(start)
    }
  }

  private def taskEnded(event: Event.TaskEnded): Unit = {
    val task = event.task
    val added = additions
    additions = Nil
    for (stage <- stages.get((task.stage, task.stageAttempt))) {
      val info = stage.end(event, added)
      val metrics = new TaskMetrics(event.metrics)
      forgetIfOver(stage)
      listener.onTaskEnd(
        SparkListenerTaskEnd(
          task.stage,
          task.stageAttempt,
          stage.taskType,
          reason(event),
          info,
          new ExecutorMetrics(metrics),
          metrics))
    }
  }

  private def forgetIfOver(stage: HeardStage): Unit =
    if (stage.isOver) stages -= stage.info.stageId -> stage.info.attemptNumber()

  private def remember(event: Event.ExecutorAdded): BlockManagerId = {
    val address = event.executor.address
    executors.getOrElseUpdate(address.id, BlockManagerId(address.id, address.host, address.port))
  }

  private def executorAdded(event: Event.ExecutorAdded): Unit = {
    val executor = event.executor
    val id = remember(event)
    val info =
      new ExecutorInfo(id.host, executor.cores, executor.logs.asScala.toMap, Some(event.time))
    try listener.onExecutorAdded(SparkListenerExecutorAdded(event.time, id.executorId, info))
    finally
      listener.onBlockManagerAdded(
        SparkListenerBlockManagerAdded(
          event.time,
          id,
          executor.memoryBytes,
          Some(executor.memoryBytes),
          Some(0)))
  }

  private def executorRemoved(event: Event.ExecutorRemoved): Unit =
    try
      listener.onExecutorRemoved(
        SparkListenerExecutorRemoved(event.time, event.executor, event.reason))
    finally
      executors
        .remove(event.executor)
        .foreach(id =>
          listener.onBlockManagerRemoved(SparkListenerBlockManagerRemoved(event.time, id)))

  private def blockUpdated(event: Event.BlockUpdated): Unit = {
    val status = event.status
    val holder = executors.getOrElse(event.executor, BlockManagerId(event.executor, "", 0))
    val (memory, disk) = if (status.held) (status.memoryBytes, status.diskBytes) else (0L, 0L)
    val asked = stages.valuesIterator.flatMap(_.info.rddInfos).find(_.id == status.block.dataset)
    val asObjects = memory > 0 && asked.exists(_.storageLevel.deserialized)
    val level = StorageLevel.apply(disk > 0, memory > 0, asObjects, 1)
    val block = RDDBlockId(status.block.dataset, status.block.partition)
    listener.onBlockUpdated(
      SparkListenerBlockUpdated(BlockUpdatedInfo(holder, block, level, memory, disk)))
  }

  private def reason(event: Event.TaskEnded): TaskEndReason = event.ending match {
    case TaskEnding.SUCCEEDED => Success
    case TaskEnding.FAILED =>
      thrown(Option(event.exception).getOrElse(RemoteFailure.described(event.reason, event.reason)))
    case TaskEnding.FETCH_FAILED =>
      FetchFailed(null, -1, -1, -1, event.task.partition, event.reason)
    case TaskEnding.EXECUTOR_LOST =>
      ExecutorLostFailure(event.task.executor, reason = Some(event.reason))
    case TaskEnding.KILLED => TaskKilled(event.reason)
  }

  private def thrown(failure: RemoteFailure): ExceptionFailure =
    Option(failure.restore(Thread.currentThread.getContextClassLoader)) match {
      case Some(e) =>
        ExceptionFailure(e.getClass.getName, e.getMessage, e.getStackTrace, failure.trace, Some(e))
      case None =>
        val (name, message) = failure.summary.span(_ != ':')
        ExceptionFailure(name, message.stripPrefix(": "), Array.empty, failure.trace, None)
    }

  private def properties(values: JavaMap[String, String]): Properties = {
    val copy = new Properties
    copy.putAll(values)
    copy.remove(Counters.MEASURE_CPU)
    copy
  }
}
