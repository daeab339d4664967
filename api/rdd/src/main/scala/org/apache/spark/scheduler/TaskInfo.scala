package org.apache.spark.scheduler

/**
 * One attempt at one partition. A listener meets the same object at its start and its end. Times
 * are in milliseconds since the epoch.
 *
 * @param index its place among the tasks of its stage's attempt
 */
class TaskInfo(
    val taskId: Long,
    val index: Int,
    val attemptNumber: Int,
    val partitionId: Int,
    val launchTime: Long,
    val executorId: String,
    val host: String,
    val taskLocality: TaskLocality.TaskLocality,
    val speculative: Boolean) {
  var finishTime: Long = 0
  var failed: Boolean = false
  var killed: Boolean = false
  var accumulables: Seq[AccumulableInfo] = Nil

  def id: String = s"$index.$attemptNumber"
  def finished: Boolean = finishTime > 0
  def running: Boolean = !finished
  def successful: Boolean = finished && !failed && !killed

  /** A result comes with its task's report, and is never fetched afterwards. */
  def gettingResult: Boolean = false
  def gettingResultTime: Long = 0

  def status: String =
    if (running) "RUNNING" else if (failed) "FAILED" else if (killed) "KILLED" else "SUCCESS"

  def duration: Long =
    if (finished) finishTime - launchTime
    else
      throw new UnsupportedOperationException(
        s"Task $taskId has no duration yet: it is still running.")
}

/** How near a task ran to its input, best first. */
object TaskLocality extends Enumeration {
  type TaskLocality = Value
  val PROCESS_LOCAL, NODE_LOCAL, NO_PREF, RACK_LOCAL, ANY = Value
}
