package org.apache.spark.util.collection

import java.util.Comparator

/** How a `Sorter` reads and moves the elements of a buffer. Apache's GraphX and MLlib extend it. */
private[spark] abstract class SortDataFormat[K, Buffer] {

  /** A key that `getKey` may fill, so that it need not make one. */
  def newKey(): K = null.asInstanceOf[K]

  def getKey(data: Buffer, position: Int): K
  def getKey(data: Buffer, position: Int, reused: K): K = getKey(data, position)
  def swap(data: Buffer, first: Int, second: Int): Unit
  def copyElement(source: Buffer, from: Int, target: Buffer, to: Int): Unit
  def copyRange(source: Buffer, from: Int, target: Buffer, to: Int, length: Int): Unit
  def allocate(length: Int): Buffer
}

/** A stable merge sort of any buffer that has a format. */
private[spark] class Sorter[K, Buffer](format: SortDataFormat[K, Buffer]) {
  def sort(data: Buffer, from: Int, until: Int, order: Comparator[_ >: K]): Unit = {
    val spare = format.allocate((until - from + 1) / 2)
    val (oneKey, otherKey) = (format.newKey(), format.newKey())

    def inOrder(buffer: Buffer, first: Int, second: Int): Boolean =
      order.compare(
        format.getKey(buffer, first, oneKey),
        format.getKey(data, second, otherKey)) <= 0

    // Only the left half moves aside. What is left of the right one at the end is in place.
    def merge(start: Int, middle: Int, end: Int): Unit = {
      val lefts = middle - start
      format.copyRange(data, start, spare, 0, lefts)
      var left = 0
      var right = middle
      while (left < lefts) {
        val target = start + left + (right - middle)
        if (right == end || inOrder(spare, left, right)) {
          format.copyElement(spare, left, data, target)
          left += 1
        } else {
          format.copyElement(data, right, data, target)
          right += 1
        }
      }
    }

    def sortRange(start: Int, end: Int): Unit = if (end - start > 1) {
      val middle = (start + end) >>> 1
      sortRange(start, middle)
      sortRange(middle, end)
      if (!inOrder(data, middle - 1, middle)) merge(start, middle, end)
    }

    sortRange(from, until)
  }
}
