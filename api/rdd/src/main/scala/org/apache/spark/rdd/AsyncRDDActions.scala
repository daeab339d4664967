package org.apache.spark.rdd

import scala.reflect.ClassTag

import bulti.api.{ScalaFunctions, ScalaResults}
import bulti.core.function.Unary
import bulti.operators.{Actions, ApiCall}
import org.apache.spark.{FutureAction, SimpleFutureAction}

/** Actions that run in the background. */
@SerialVersionUID(1L)
class AsyncRDDActions[T: ClassTag](self: RDD[T]) extends Serializable {
  def countAsync(): FutureAction[Long] = start(Actions.count(_, self.planNode))

  def collectAsync(): FutureAction[Seq[T]] =
    start(call => ScalaResults.sequence[T](Actions.collect(call, self.planNode)))

  def takeAsync(num: Int): FutureAction[Seq[T]] =
    start(call => ScalaResults.sequence[T](Actions.take(call, self.planNode, num)).toList)

  def foreachAsync(f: T => Unit): FutureAction[Unit] =
    onPartitions(ScalaFunctions.onEachRecord(self.context.clean(f)))

  def foreachPartitionAsync(f: Iterator[T] => Unit): FutureAction[Unit] =
    onPartitions(ScalaFunctions.onPartition(self.context.clean(f)))

  private def onPartitions(function: Unary[_, _]): FutureAction[Unit] =
    start(Actions.forEachPartition(_, self.planNode, function))

  private def start[R](action: ApiCall => R): FutureAction[R] =
    new SimpleFutureAction(self.apiCall, action)
}
