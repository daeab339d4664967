package org.apache.spark.sql.types

import scala.annotation.unused
import scala.jdk.CollectionConverters._

import bulti.sql.`type`.SqlField
import com.fasterxml.jackson.databind.{JsonNode, ObjectMapper}
import com.fasterxml.jackson.databind.node.ObjectNode

/** Notes on a column: a JSON object that steps carry along. */
final class Metadata private[types] (val json: String) extends Serializable {
  @transient private[types] lazy val tree: ObjectNode = Metadata.parse(json)

  def isEmpty: Boolean = json == SqlField.NO_METADATA
  def contains(key: String): Boolean = !isEmpty && tree.has(key)
  def getLong(key: String): Long = get(key).longValue
  def getDouble(key: String): Double = get(key).doubleValue
  def getBoolean(key: String): Boolean = get(key).booleanValue
  def getString(key: String): String = get(key).textValue
  def getMetadata(key: String): Metadata = new Metadata(get(key).toString)
  def getLongArray(key: String): Array[Long] = get(key).asScala.map(_.longValue).toArray
  def getDoubleArray(key: String): Array[Double] = get(key).asScala.map(_.doubleValue).toArray
  def getStringArray(key: String): Array[String] = get(key).asScala.map(_.textValue).toArray

  override def equals(other: Any): Boolean = other match {
    case that: Metadata => json == that.json || tree == that.tree
    case _ => false
  }
  override def hashCode: Int = if (isEmpty) 0 else tree.hashCode
  override def toString: String = json

  private def get(key: String): JsonNode =
    if (contains(key)) tree.get(key) else throw new NoSuchElementException(s"key not found: $key")
}

object Metadata {
  private lazy val mapper = new ObjectMapper

  val empty: Metadata = new Metadata(SqlField.NO_METADATA)

  def fromJson(json: String): Metadata =
    if (json == empty.json) empty else new Metadata(parse(json).toString)

  private def parse(json: String): ObjectNode = mapper.readValue(json, classOf[ObjectNode])
}

class MetadataBuilder {
  private[this] val tree = Metadata.empty.tree.deepCopy()

  def withMetadata(metadata: Metadata): this.type = after(tree.setAll[JsonNode](metadata.tree))
  def putNull(key: String): this.type = after(tree.putNull(key))
  def putLong(key: String, value: Long): this.type = after(tree.put(key, value))
  def putDouble(key: String, value: Double): this.type = after(tree.put(key, value))
  def putBoolean(key: String, value: Boolean): this.type = after(tree.put(key, value))
  def putString(key: String, value: String): this.type = after(tree.put(key, value))
  def putMetadata(key: String, value: Metadata): this.type = after(tree.replace(key, value.tree))
  def putLongArray(key: String, value: Array[Long]): this.type =
    after(value.foldLeft(tree.putArray(key))(_.add(_)))
  def putDoubleArray(key: String, value: Array[Double]): this.type =
    after(value.foldLeft(tree.putArray(key))(_.add(_)))
  def putStringArray(key: String, value: Array[String]): this.type =
    after(value.foldLeft(tree.putArray(key))(_.add(_)))
  def remove(key: String): this.type = after(tree.remove(key))
  def build(): Metadata = new Metadata(tree.toString)

  private def after(@unused change: JsonNode): this.type = this
}
