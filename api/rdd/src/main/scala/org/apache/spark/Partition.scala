package org.apache.spark

/** One part of an RDD. It travels with the task that computes it. */
trait Partition extends Serializable {

  /** Its place among the RDD's partitions. */
  def index: Int

  // Classes that were compiled against Spark call both of these by name.

  override def hashCode(): Int = index

  override def equals(other: Any): Boolean = super.equals(other)
}

/** Makes the evaluator of each partition, in its task. */
trait PartitionEvaluatorFactory[T, U] extends Serializable {
  def createEvaluator(): PartitionEvaluator[T, U]
}

/** Computes a partition from one of each input. */
trait PartitionEvaluator[T, U] {
  def eval(partitionIndex: Int, inputs: Iterator[T]*): Iterator[U]
}
