package org.apache.spark.util

/** A pair whose parts can be set, so that one object may serve for many records. */
case class MutablePair[
    @specialized(Int, Long, Double, Char, Boolean) T1,
    @specialized(Int, Long, Double, Char, Boolean) T2](var _1: T1, var _2: T2)
    extends Product2[T1, T2] {
  def this() = this(null.asInstanceOf[T1], null.asInstanceOf[T2])

  def update(first: T1, second: T2): MutablePair[T1, T2] = {
    _1 = first
    _2 = second
    this
  }

  override def toString: String = s"(${_1},${_2})"

  override def canEqual(that: Any): Boolean = that.isInstanceOf[MutablePair[_, _]]
}
