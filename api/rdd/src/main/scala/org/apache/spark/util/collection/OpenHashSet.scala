package org.apache.spark.util.collection

import scala.reflect.ClassTag
import scala.util.hashing.MurmurHash3

/**
 * A set that shows where its keys lie, so that Apache's GraphX can keep their values in arrays of
 * its own. Nothing is ever removed, and a key keeps its position until the set grows.
 */
private[spark] class OpenHashSet[@specialized(Long, Int) T: ClassTag](initialCapacity: Int)
    extends Serializable {
  protected var keys: Array[T] = new Array[T](OpenHashSet.tableSize(initialCapacity))
  protected var taken: BitSet = new BitSet(initialCapacity)
  protected var count: Int = 0

  def this() = this(64)

  def size: Int = count
  def capacity: Int = keys.length

  /** The positions that hold a key. */
  def getBitSet: BitSet = taken

  def nextPos(from: Int): Int = taken.nextSetBit(from)
  def getValue(position: Int): T = keys(position)
  def iterator: Iterator[T] = taken.iterator.map(getValue)
  def contains(key: T): Boolean = getPos(key) >= 0

  /** The key's position, or -1. */
  def getPos(key: T): Int = {
    val position = placeOf(key)
    if (taken.get(position)) position else -1
  }

  def add(key: T): Unit = {
    addWithoutResize(key)
    rehashIfNeeded(key, _ => (), (_, _) => ())
  }

  /** The key's position, with `NONEXISTENCE_MASK` if it is new. `rehashIfNeeded` must follow. */
  def addWithoutResize(key: T): Int = {
    val position = placeOf(key)
    if (taken.get(position)) position
    else {
      keys(position) = key
      taken.set(position)
      count += 1
      position | OpenHashSet.NONEXISTENCE_MASK
    }
  }

  /**
   * Doubles a crowded table. It tells `allocate` the new capacity, and then `move` each key's old
   * and new position. The unused key makes scalac specialise the method.
   */
  def rehashIfNeeded(unused: T, allocate: Int => Unit, move: (Int, Int) => Unit): Unit =
    if (count > keys.length * OpenHashSet.MostLoad) {
      val oldKeys = keys
      val oldTaken = taken
      keys = new Array[T](OpenHashSet.tableSize(2L * oldKeys.length))
      taken = new BitSet(keys.length)
      count = 0
      allocate(keys.length)
      var old = oldTaken.nextSetBit(0)
      while (old >= 0) {
        move(old, addWithoutResize(oldKeys(old)) & OpenHashSet.POSITION_MASK)
        old = oldTaken.nextSetBit(old + 1)
      }
    }

  /** Where the key is or belongs. Steps that grow by one visit every position. */
  protected def placeOf(key: T): Int = {
    val mask = keys.length - 1
    var position = MurmurHash3.finalizeHash(MurmurHash3.mix(0, key.##), 4) & mask
    var step = 0
    while (taken.get(position) && keys(position) != key) {
      step += 1
      position = (position + step) & mask
    }
    position
  }
}

private[spark] object OpenHashSet {
  val NONEXISTENCE_MASK: Int = Int.MinValue
  val POSITION_MASK: Int = Int.MaxValue

  private[collection] final val MostLoad = 0.7
  private final val MostPositions = 1 << 30

  private[collection] def tableSize(least: Long): Int = {
    require(
      least <= MostPositions,
      "A partition of a graph has too many vertices. Give the graph more partitions.")
    Integer.highestOneBit(least.toInt.max(2) - 1) << 1
  }
}
