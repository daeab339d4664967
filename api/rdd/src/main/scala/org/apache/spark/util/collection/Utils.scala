package org.apache.spark.util.collection

import scala.collection.mutable

/** What Apache's MLlib calls of Spark's helpers for collections. */
private[spark] object Utils {
  def toMap[K, V](keys: Iterable[K], values: Iterable[V]): Map[K, V] =
    keys.iterator.zip(values).toMap

  def toMapWithIndex[K](keys: Iterable[K]): Map[K, Int] = keys.iterator.zipWithIndex.toMap

  /** Merges inputs that are each in order. */
  def mergeOrdered[T](inputs: Iterable[IterableOnce[T]])(implicit
      order: Ordering[T]): Iterator[T] = {
    val open = inputs.iterator.map(_.iterator.buffered).filter(_.hasNext)
    val leastFirst = mutable.PriorityQueue.from(open)(order.reverse.on(_.head))
    Iterator.unfold(leastFirst) { queue =>
      Option.when(queue.nonEmpty) {
        val input = queue.dequeue()
        val least = input.next()
        (least, if (input.hasNext) queue += input else queue)
      }
    }
  }
}
