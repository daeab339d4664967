package org.apache.spark.storage

/** Names the executor that holds a cached partition. */
case class BlockManagerId(executorId: String, host: String, port: Int) {
  def hostPort: String = s"$host:$port"
  def isDriver: Boolean = executorId == "driver"
  override def toString: String = s"BlockManagerId($executorId, $host, $port, None)"
}

/** Listeners hear only of the blocks of RDDs. */
sealed abstract class BlockId {
  def name: String
  def asRDDId: Option[RDDBlockId] = None
  def isRDD: Boolean = asRDDId.isDefined
  def isShuffle: Boolean = false
  def isBroadcast: Boolean = false
  override def toString: String = name
}

case class RDDBlockId(rddId: Int, splitIndex: Int) extends BlockId {
  override def name: String = s"rdd_${rddId}_$splitIndex"
  override def asRDDId: Option[RDDBlockId] = Some(this)
}

/** What an executor now holds of a cached partition. The level is `NONE` if it holds nothing. */
case class BlockUpdatedInfo(
    blockManagerId: BlockManagerId,
    blockId: BlockId,
    storageLevel: StorageLevel,
    memSize: Long,
    diskSize: Long)
