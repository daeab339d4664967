package org.apache.spark.storage

import java.util.concurrent.ConcurrentHashMap

/** Where a persisted RDD's partitions are kept, in what form, and on how many executors. */
@SerialVersionUID(1L)
class StorageLevel(
    val useDisk: Boolean,
    val useMemory: Boolean,
    val useOffHeap: Boolean,
    val deserialized: Boolean,
    val replication: Int)
    extends Serializable {
  if (replication > StorageLevel.MostReplicas) {
    throw new IllegalArgumentException(
      s"A storage level has at most ${StorageLevel.MostReplicas} replicas, but got $replication.")
  }

  /** Whether the level keeps anything. */
  def isValid: Boolean = (useMemory || useDisk) && replication > 0

  def toInt: Int = bit(useDisk, 8) | bit(useMemory, 4) | bit(useOffHeap, 2) | bit(deserialized, 1)

  def description: String =
    word(useDisk, "Disk ") + word(useMemory, "Memory " + word(useOffHeap, "(off heap) ")) +
      (if (deserialized) "Deserialized " else "Serialized ") + replication + "x Replicated"

  override def clone(): StorageLevel =
    new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication)

  override def equals(other: Any): Boolean = other match {
    case that: StorageLevel => toInt == that.toInt && replication == that.replication
    case _ => false
  }

  override def hashCode(): Int = toInt * (StorageLevel.MostReplicas + 2) + replication

  override def toString: String =
    "StorageLevel(" + word(useDisk, "disk, ") + word(useMemory, "memory, ") +
      word(useOffHeap, "offheap, ") + word(
        deserialized,
        "deserialized, ") + replication + " replicas)"

  private def bit(isSet: Boolean, value: Int): Int = if (isSet) value else 0

  private def word(isSet: Boolean, text: String): String = if (isSet) text else ""

  private def readResolve(): AnyRef = StorageLevel(toInt, replication)
}

object StorageLevel {
  private final val MostReplicas = 39

  /** Each level exists once, so that Java programs may compare levels with `==`. */
  private val levels = new ConcurrentHashMap[StorageLevel, StorageLevel]

  val NONE: StorageLevel = apply(false, false, false, false, 1)
  val DISK_ONLY: StorageLevel = apply(true, false, false, false, 1)
  val DISK_ONLY_2: StorageLevel = apply(true, false, false, false, 2)
  val DISK_ONLY_3: StorageLevel = apply(true, false, false, false, 3)
  val MEMORY_ONLY: StorageLevel = apply(false, true, false, true, 1)
  val MEMORY_ONLY_2: StorageLevel = apply(false, true, false, true, 2)
  val MEMORY_ONLY_SER: StorageLevel = apply(false, true, false, false, 1)
  val MEMORY_ONLY_SER_2: StorageLevel = apply(false, true, false, false, 2)
  val MEMORY_AND_DISK: StorageLevel = apply(true, true, false, true, 1)
  val MEMORY_AND_DISK_2: StorageLevel = apply(true, true, false, true, 2)
  val MEMORY_AND_DISK_SER: StorageLevel = apply(true, true, false, false, 1)
  val MEMORY_AND_DISK_SER_2: StorageLevel = apply(true, true, false, false, 2)
  val OFF_HEAP: StorageLevel = apply(true, true, true, false, 1)

  def apply(
      useDisk: Boolean,
      useMemory: Boolean,
      deserialized: Boolean,
      replication: Int = 1): StorageLevel =
    apply(useDisk, useMemory, false, deserialized, replication)

  def apply(
      useDisk: Boolean,
      useMemory: Boolean,
      useOffHeap: Boolean,
      deserialized: Boolean,
      replication: Int): StorageLevel = {
    val level = new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication)
    levels.putIfAbsent(level, level)
    levels.get(level)
  }

  /** From the flags of `toInt`. */
  def apply(flags: Int, replication: Int): StorageLevel =
    apply((flags & 8) != 0, (flags & 4) != 0, (flags & 2) != 0, (flags & 1) != 0, replication)

  /** The level with this name, such as `MEMORY_AND_DISK`. */
  def fromString(s: String): StorageLevel = s match {
    case "NONE" => NONE
    case "DISK_ONLY" => DISK_ONLY
    case "DISK_ONLY_2" => DISK_ONLY_2
    case "DISK_ONLY_3" => DISK_ONLY_3
    case "MEMORY_ONLY" => MEMORY_ONLY
    case "MEMORY_ONLY_2" => MEMORY_ONLY_2
    case "MEMORY_ONLY_SER" => MEMORY_ONLY_SER
    case "MEMORY_ONLY_SER_2" => MEMORY_ONLY_SER_2
    case "MEMORY_AND_DISK" => MEMORY_AND_DISK
    case "MEMORY_AND_DISK_2" => MEMORY_AND_DISK_2
    case "MEMORY_AND_DISK_SER" => MEMORY_AND_DISK_SER
    case "MEMORY_AND_DISK_SER_2" => MEMORY_AND_DISK_SER_2
    case "OFF_HEAP" => OFF_HEAP
    case _ => throw new IllegalArgumentException(s"Invalid StorageLevel: $s")
  }
}
