package org.apache.spark

/** An iterator that ends its task when that is cancelled. */
class InterruptibleIterator[+T](val context: TaskContext, val delegate: Iterator[T])
    extends Iterator[T] {
  override def hasNext: Boolean = {
    context.killTaskIfInterrupted()
    delegate.hasNext
  }

  override def next(): T = delegate.next()
}

/** An iterator that is at its end once its task is over, for a thread that outlives the task. */
class ContextAwareIterator[+T](val context: TaskContext, val delegate: Iterator[T])
    extends Iterator[T] {
  override def hasNext: Boolean =
    !(context.isCompleted() || context.isInterrupted()) && delegate.hasNext

  override def next(): T = delegate.next()
}
