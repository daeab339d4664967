package org.apache.spark.util

import scala.collection.mutable

/** The `limit` greatest elements that it was given, in no order. For Apache's GraphX and MLlib. */
private[spark] class BoundedPriorityQueue[A](limit: Int)(implicit order: Ordering[A])
    extends Iterable[A]
    with mutable.Growable[A]
    with Serializable {
  private val leastFirst = mutable.PriorityQueue.empty[A](order.reverse)

  override def iterator: Iterator[A] = leastFirst.iterator
  override def knownSize: Int = leastFirst.size
  override def clear(): Unit = leastFirst.clear()

  override def addOne(element: A): this.type = {
    if (leastFirst.size < limit) leastFirst += element
    else if (limit > 0 && order.gt(element, leastFirst.head)) {
      leastFirst.dequeue()
      leastFirst += element
    }
    this
  }
}
