package org.apache.spark.util.collection

/** The JDK's set of bits, under the names by which Apache's GraphX calls it. */
private[spark] class BitSet(capacity: Int) extends Serializable {
  private val bits = new java.util.BitSet(capacity)

  def get(index: Int): Boolean = bits.get(index)
  def set(index: Int): Unit = bits.set(index)
  def unset(index: Int): Unit = bits.clear(index)
  def cardinality(): Int = bits.cardinality()

  /** The first bit that is set from `from` on, or -1. */
  def nextSetBit(from: Int): Int = bits.nextSetBit(from)

  def &(other: BitSet): BitSet = changedCopy(_.and(other.bits))
  def andNot(other: BitSet): BitSet = changedCopy(_.andNot(other.bits))

  def iterator: Iterator[Int] =
    Iterator.iterate(nextSetBit(0))(index => nextSetBit(index + 1)).takeWhile(_ >= 0)

  private def changedCopy(change: java.util.BitSet => Unit): BitSet = {
    val copy = new BitSet(bits.length)
    copy.bits.or(bits)
    change(copy.bits)
    copy
  }
}
