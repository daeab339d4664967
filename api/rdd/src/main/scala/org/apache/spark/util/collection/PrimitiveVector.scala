package org.apache.spark.util.collection

import scala.reflect.ClassTag

/** A growing array without boxes, for Apache's GraphX. */
private[spark] class PrimitiveVector[@specialized(Long, Int, Double) V: ClassTag](
    initialCapacity: Int = 64) {
  protected var elements: Array[V] = new Array[V](initialCapacity)
  protected var count: Int = 0

  def size: Int = count

  /** The elements, with spare room behind them unless `trim` came last. */
  def array: Array[V] = elements

  def apply(index: Int): V = elements(java.util.Objects.checkIndex(index, count))

  def +=(element: V): Unit = {
    if (count == elements.length) elements = Array.copyOf(elements, 2 * count + 1)
    elements(count) = element
    count += 1
  }

  def trim(): PrimitiveVector[V] = {
    elements = Array.copyOf(elements, count)
    this
  }
}
