package bulti.api

import bulti.core.task.{TaskMetrics => Counters}
import bulti.driver.event
import bulti.driver.event.{DetailListener, Event, TaskEnding}
import org.apache.spark.executor.TaskMetrics
import org.apache.spark.scheduler.{AccumulableInfo, StageInfo, TaskInfo, TaskLocality}
import org.apache.spark.storage.RDDInfo
import scala.collection.mutable
import scala.jdk.CollectionConverters._

/** A stage's attempt, as far as one listener has heard of it. */
private final class HeardStage(stage: event.StageInfo, attempt: Int, tasks: Int) {
  private val totals = new Counters
  private val running = mutable.LongMap.empty[TaskInfo]

  /** By partition, for an attempt that computes only some. */
  private val indexes = mutable.Map.empty[Int, Int]

  val info: StageInfo = HeardStage.describe(stage, attempt, tasks, totals)

  def taskType: String = if (stage.writesShuffle) "ShuffleMapTask" else "ResultTask"

  def isOver: Boolean = info.completionTime.isDefined && running.isEmpty

  def start(task: event.TaskInfo): TaskInfo = running.getOrElseUpdate(task.id, describe(task))

  def end(ended: Event.TaskEnded, added: Seq[DetailListener.Addition]): TaskInfo = {
    val task = running.remove(ended.task.id).getOrElse(describe(ended.task))
    task.finishTime = ended.time
    task.killed = ended.ending == TaskEnding.KILLED
    task.failed = !task.killed && ended.ending != TaskEnding.SUCCEEDED
    totals.add(ended.metrics)
    task.accumulables = added.map(accumulable) ++ metrics(new TaskMetrics(ended.metrics))
    info.accumulables ++= task.accumulables.map(one => one.id -> one.copy(update = None))
    task
  }

  private def describe(task: event.TaskInfo): TaskInfo = {
    val isWhole = tasks == info.rddInfos.head.numPartitions
    val index =
      if (isWhole) task.partition else indexes.getOrElseUpdate(task.partition, indexes.size)
    val locality = TaskLocality(task.locality.ordinal)
    new TaskInfo(
      task.id,
      index,
      task.attempt,
      task.partition,
      task.launchTime,
      task.executor,
      task.host,
      locality,
      task.speculative)
  }

  private def accumulable(added: DetailListener.Addition) =
    AccumulableInfo(
      added.id,
      Some(added.name),
      Some(added.update),
      Some(added.total),
      internal = false,
      countFailedValues = false)

  /** Their ids are negative, and so no accumulator's. */
  private def metrics(task: TaskMetrics): Seq[AccumulableInfo] =
    for (((name, read), place) <- HeardStage.Metrics.zipWithIndex if read(task) != 0)
      yield AccumulableInfo(
        -1L - place,
        Some(name),
        Some(read(task)),
        Some(read(info.taskMetrics)),
        internal = true,
        countFailedValues = true)
}

private object HeardStage {
  private val Metrics = Seq[(String, TaskMetrics => Long)](
    "executorDeserializeTime" -> (_.executorDeserializeTime),
    "executorDeserializeCpuTime" -> (_.executorDeserializeCpuTime),
    "executorRunTime" -> (_.executorRunTime),
    "executorCpuTime" -> (_.executorCpuTime),
    "resultSize" -> (_.resultSize),
    "jvmGCTime" -> (_.jvmGCTime),
    "memoryBytesSpilled" -> (_.memoryBytesSpilled),
    "diskBytesSpilled" -> (_.diskBytesSpilled),
    "peakExecutionMemory" -> (_.peakExecutionMemory),
    "input.bytesRead" -> (_.inputMetrics.bytesRead),
    "input.recordsRead" -> (_.inputMetrics.recordsRead),
    "output.bytesWritten" -> (_.outputMetrics.bytesWritten),
    "output.recordsWritten" -> (_.outputMetrics.recordsWritten),
    "shuffle.read.localBlocksFetched" -> (_.shuffleReadMetrics.localBlocksFetched),
    "shuffle.read.remoteBlocksFetched" -> (_.shuffleReadMetrics.remoteBlocksFetched),
    "shuffle.read.localBytesRead" -> (_.shuffleReadMetrics.localBytesRead),
    "shuffle.read.remoteBytesRead" -> (_.shuffleReadMetrics.remoteBytesRead),
    "shuffle.read.fetchWaitTime" -> (_.shuffleReadMetrics.fetchWaitTime),
    "shuffle.read.recordsRead" -> (_.shuffleReadMetrics.recordsRead),
    "shuffle.write.bytesWritten" -> (_.shuffleWriteMetrics.bytesWritten),
    "shuffle.write.recordsWritten" -> (_.shuffleWriteMetrics.recordsWritten),
    "shuffle.write.writeTime" -> (_.shuffleWriteMetrics.writeTime)
  ).map { case (name, read) => s"internal.metrics.$name" -> read }

  def describe(stage: event.StageInfo, attempt: Int, tasks: Int, totals: Counters): StageInfo =
    new StageInfo(
      stage.id,
      attempt,
      stage.site.toString,
      tasks,
      stage.datasets.asScala.toList.map(new RDDInfo(_)),
      stage.parents.asScala.toList.map(_.intValue),
      stage.site.toString,
      new TaskMetrics(totals),
      Option.when(stage.writesShuffle)(stage.id)
    )
}
