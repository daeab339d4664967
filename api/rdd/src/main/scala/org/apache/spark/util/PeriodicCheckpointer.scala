package org.apache.spark.util

import org.apache.hadoop.fs.Path

import org.apache.spark.SparkContext

/**
 * Keeps the latest datasets of an iteration cached, and cuts its lineage every so many rounds. For
 * Apache's GraphX and MLlib.
 *
 * @param checkpointInterval
 *   in rounds, or -1 for never. Without a checkpoint directory it is never too.
 */
private[spark] abstract class PeriodicCheckpointer[T](
    val checkpointInterval: Int,
    val sc: SparkContext) {
  private var cached = List.empty[T]
  private var checkpointed = List.empty[T]
  private var rounds = 0

  protected def persist(data: T): Unit
  protected def unpersist(data: T): Unit
  protected def checkpoint(data: T): Unit
  protected def isCheckpointed(data: T): Boolean
  protected def getCheckpointFiles(data: T): Iterable[String]

  /** Takes a round's dataset, before any job has computed it. */
  def update(data: T): Unit = {
    persist(data)
    // A round reads the one before it, which may itself be computed only now.
    val (kept, older) = (data :: cached).splitAt(3)
    older.foreach(unpersist)
    cached = kept
    rounds += 1
    if (checkpointInterval > 0 && rounds % checkpointInterval == 0 && sc.getCheckpointDir.nonEmpty) {
      checkpoint(data)
      checkpointed ::= data
      deleteAllCheckpoints()
    }
  }

  def unpersistDataSet(): Unit = {
    cached.foreach(unpersist)
    cached = Nil
  }

  /** Spares the latest that was written: a result that leaves the cache is computed from it. */
  def deleteAllCheckpoints(): Unit = {
    val latest = checkpointed.indexWhere(isCheckpointed)
    if (latest >= 0) {
      val (kept, older) = checkpointed.splitAt(latest + 1)
      for (folder <- older.flatMap(getCheckpointFiles).map(new Path(_)))
        folder.getFileSystem(sc.hadoopConfiguration).delete(folder, true)
      checkpointed = kept
    }
  }
}
