package org.apache.spark.sql.types

import java.util.Arrays

import scala.jdk.CollectionConverters._

import bulti.api.sql.{RowSchemas, SparkTypes}
import bulti.core.codec.RepeatedText
import bulti.sql.`type`.{SqlField, SqlStruct, TypeTree}
import bulti.sql.parser.SqlText
import org.apache.spark.sql.translated

/** A column, or a part of a struct. */
case class StructField(
    name: String,
    dataType: DataType,
    nullable: Boolean = true,
    metadata: Metadata = Metadata.empty
) {
  protected def this() = this(null, null)

  /** For Bulti's own classes. */
  def engineField: SqlField = new SqlField(name, dataType.engineType, nullable, metadata.json)

  def withComment(comment: String): StructField =
    copy(metadata =
      new MetadataBuilder().withMetadata(metadata).putString("comment", comment).build())
  def getComment(): Option[String] =
    Option.when(metadata.contains("comment"))(metadata.getString("comment"))
  def toDDL: String = engineField.toDdl

  override def toString: String = s"StructField($name,$dataType,$nullable)"
}

/** The columns of a row, in order. */
case class StructType(fields: Array[StructField]) extends DataType with Seq[StructField] {
  @transient private[this] lazy val positions = SparkTypes.positions(fields)
  @transient private[sql] lazy val text: RepeatedText = RowSchemas.print(this)

  def this() = this(new Array[StructField](0))

  override def engineType: SqlStruct = SparkTypes.engineStruct(fields)

  def add(field: StructField): StructType = StructType(fields :+ field)
  def add(name: String, dataType: DataType): StructType = add(name, dataType, nullable = true)
  def add(name: String, dataType: DataType, nullable: Boolean): StructType =
    add(StructField(name, dataType, nullable))
  def add(name: String, dataType: DataType, nullable: Boolean, metadata: Metadata): StructType =
    add(StructField(name, dataType, nullable, metadata))
  def add(name: String, dataType: DataType, nullable: Boolean, comment: String): StructType =
    add(StructField(name, dataType, nullable).withComment(comment))
  def add(name: String, dataType: String): StructType = add(name, dataType, nullable = true)
  def add(name: String, dataType: String, nullable: Boolean): StructType =
    add(name, DataType.fromDDL(dataType), nullable)
  def add(name: String, dataType: String, nullable: Boolean, metadata: Metadata): StructType =
    add(name, DataType.fromDDL(dataType), nullable, metadata)
  def add(name: String, dataType: String, nullable: Boolean, comment: String): StructType =
    add(name, DataType.fromDDL(dataType), nullable, comment)

  override def apply(fieldIndex: Int): StructField = fields(fieldIndex)
  def apply(name: String): StructField = fields(fieldIndex(name))
  def apply(names: Set[String]): StructType = StructType(
    names.toSeq.map(fieldIndex).sorted.map(fields))
  def fieldIndex(name: String): Int = positions.get(name) match {
    case null => throw SparkTypes.noField(this, name)
    case position => position.intValue
  }
  def getFieldIndex(name: String): Option[Int] = Option(positions.get(name)).map(_.intValue)
  def fieldNames: Array[String] = fields.map(_.name)
  def names: Array[String] = fieldNames
  override def length: Int = fields.length
  override def iterator: Iterator[StructField] = fields.iterator

  def toDDL: String = engineType.toDdl
  def treeString: String = treeString(Int.MaxValue)
  def treeString(maxDepth: Int): String = TypeTree.of(engineType, maxDepth)
  def printTreeString(): Unit = println(treeString)

  override def equals(other: Any): Boolean = other match {
    case that: StructType => fields.sameElements(that.fields)
    case _ => false
  }
  override def hashCode: Int = Arrays.hashCode(fields.asInstanceOf[Array[AnyRef]])
  override def toString: String = fields.mkString("StructType(", ",", ")")
}

object StructType {
  def apply(fields: Seq[StructField]): StructType = StructType(fields.toArray)
  def apply(fields: java.util.List[StructField]): StructType = StructType(fields.asScala.toArray)
  def fromDDL(ddl: String): StructType = SparkTypes.struct(translated(SqlText.schema(ddl)))
}
