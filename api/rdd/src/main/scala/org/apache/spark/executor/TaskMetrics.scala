package org.apache.spark.executor

import bulti.core.task.{TaskMetrics => Counters}
import java.util.concurrent.TimeUnit.NANOSECONDS

/**
 * What a task counted, or all of a stage's tasks together. CPU times and `writeTime` are in
 * nanoseconds, other times in milliseconds. A running task sees its own counts grow.
 */
class TaskMetrics(counters: Counters) extends Serializable {
  def executorDeserializeTime: Long = NANOSECONDS.toMillis(counters.setUpNanos)
  def executorDeserializeCpuTime: Long = counters.setUpCpuNanos
  def executorRunTime: Long = NANOSECONDS.toMillis(counters.runNanos - counters.setUpNanos)
  def executorCpuTime: Long = counters.cpuNanos - counters.setUpCpuNanos
  def jvmGCTime: Long = counters.gcMillis
  def resultSize: Long = counters.resultBytes

  /** Results are encoded as they are made, within `executorRunTime`. */
  def resultSerializationTime: Long = 0

  /** Tables hold encoded records, so a spill is about as large in memory as on disk. */
  def memoryBytesSpilled: Long = counters.spilledBytes
  def diskBytesSpilled: Long = counters.spilledBytes
  def peakExecutionMemory: Long = counters.peakMemoryBytes
  def peakOnHeapExecutionMemory: Long = counters.peakMemoryBytes
  def peakOffHeapExecutionMemory: Long = 0

  val inputMetrics: InputMetrics = new InputMetrics(counters)
  val outputMetrics: OutputMetrics = new OutputMetrics(counters)
  val shuffleReadMetrics: ShuffleReadMetrics = new ShuffleReadMetrics(counters)
  val shuffleWriteMetrics: ShuffleWriteMetrics = new ShuffleWriteMetrics(counters)
}

/** An RDD that reads a source of its own may add what it read. */
class InputMetrics private[executor] (counters: Counters) extends Serializable {
  def bytesRead: Long = counters.inputBytes
  def recordsRead: Long = counters.inputRecords
  def incBytesRead(bytes: Long): Unit = counters.inputBytes += bytes
  def incRecordsRead(records: Long): Unit = counters.inputRecords += records
}

/** A task that writes to a sink of its own may say what it wrote. */
class OutputMetrics private[executor] (counters: Counters) extends Serializable {
  def bytesWritten: Long = counters.outputBytes
  def recordsWritten: Long = counters.outputRecords
  def setBytesWritten(bytes: Long): Unit = counters.outputBytes = bytes
  def setRecordsWritten(records: Long): Unit = counters.outputRecords = records
}

/** Local is what lay on the task's own host. */
class ShuffleReadMetrics private[executor] (counters: Counters) extends Serializable {
  def recordsRead: Long = counters.shuffleReadRecords
  def localBytesRead: Long = counters.shuffleLocalBytes
  def remoteBytesRead: Long = counters.shuffleRemoteBytes
  def totalBytesRead: Long = localBytesRead + remoteBytesRead
  def localBlocksFetched: Long = counters.shuffleLocalRanges
  def remoteBlocksFetched: Long = counters.shuffleRemoteRanges
  def totalBlocksFetched: Long = localBlocksFetched + remoteBlocksFetched
  def fetchWaitTime: Long = NANOSECONDS.toMillis(counters.fetchWaitNanos)

  /** Fetches come in windows, which always fit in memory. */
  def remoteBytesReadToDisk: Long = 0
}

class ShuffleWriteMetrics private[executor] (counters: Counters) extends Serializable {
  def bytesWritten: Long = counters.shuffleWrittenBytes
  def recordsWritten: Long = counters.shuffleWrittenRecords
  def writeTime: Long = counters.shuffleWriteNanos
}

/** What a task tells of its executor. Of Spark's names, all but two are always 0. */
class ExecutorMetrics(task: TaskMetrics) extends Serializable {
  def isSet(): Boolean = true

  def getMetricValue(name: String): Long = name match {
    case "OnHeapExecutionMemory" => task.peakOnHeapExecutionMemory
    case "TotalGCTime" => task.jvmGCTime
    case _ => 0
  }
}
