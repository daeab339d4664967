package org.apache.spark.sql

import java.sql.{Date, Timestamp}
import java.time.{Instant, LocalDate}

import scala.collection.immutable.ArraySeq
import scala.jdk.CollectionConverters._

import bulti.api.sql.{RowJson, RowValues}
import org.apache.spark.sql.catalyst.expressions.GenericRow
import org.apache.spark.sql.types.StructType

/** One record of a DataFrame. Rows are equal if their values are, whatever their schemas. */
trait Row extends Serializable {
  def length: Int
  def get(i: Int): Any
  def copy(): Row

  /** Null for a row that a program made from values alone. */
  def schema: StructType = null
  def fieldIndex(name: String): Int = RowValues.indexOf(this, name)

  def size: Int = length
  def apply(i: Int): Any = get(i)
  def isNullAt(i: Int): Boolean = get(i) == null
  def anyNull: Boolean = RowValues.anyNull(this)

  def getAs[T](i: Int): T = get(i).asInstanceOf[T]
  def getAs[T](fieldName: String): T = getAs[T](fieldIndex(fieldName))
  def getBoolean(i: Int): Boolean = RowValues.present(this, i).asInstanceOf[Boolean]
  def getByte(i: Int): Byte = RowValues.present(this, i).asInstanceOf[Byte]
  def getShort(i: Int): Short = RowValues.present(this, i).asInstanceOf[Short]
  def getInt(i: Int): Int = RowValues.present(this, i).asInstanceOf[Int]
  def getLong(i: Int): Long = RowValues.present(this, i).asInstanceOf[Long]
  def getFloat(i: Int): Float = RowValues.present(this, i).asInstanceOf[Float]
  def getDouble(i: Int): Double = RowValues.present(this, i).asInstanceOf[Double]
  def getString(i: Int): String = getAs[String](i)
  def getDecimal(i: Int): java.math.BigDecimal = getAs[java.math.BigDecimal](i)
  def getDate(i: Int): Date = getAs[Date](i)
  def getLocalDate(i: Int): LocalDate = getAs[LocalDate](i)
  def getTimestamp(i: Int): Timestamp = getAs[Timestamp](i)
  def getInstant(i: Int): Instant = getAs[Instant](i)
  def getStruct(i: Int): Row = getAs[Row](i)
  def getSeq[T](i: Int): Seq[T] = getAs[collection.Seq[T]](i) match {
    case array: collection.mutable.ArraySeq[T] => ArraySeq.untagged.from(array)
    case other => if (other eq null) null else other.toSeq
  }
  def getList[T](i: Int): java.util.List[T] = getAs[collection.Seq[T]](i).asJava
  def getMap[K, V](i: Int): collection.Map[K, V] = getAs[collection.Map[K, V]](i)
  def getJavaMap[K, V](i: Int): java.util.Map[K, V] = getMap[K, V](i).asJava
  def getValuesMap[T](fieldNames: Seq[String]): Map[String, T] =
    fieldNames.iterator.map(name => (name, getAs[T](name))).toMap

  def toSeq: Seq[Any] = ArraySeq.unsafeWrapArray(RowValues.valuesOf(this))
  def mkString: String = mkString("")
  def mkString(sep: String): String = mkString("", sep, "")
  def mkString(start: String, sep: String, end: String): String =
    RowValues.join(this, start, sep, end)
  def json: String = RowJson.write(this, false)
  def prettyJson: String = RowJson.write(this, true)

  override def toString: String = mkString("[", ",", "]")
  override def equals(other: Any): Boolean = RowValues.equal(this, other)
  override def hashCode: Int = RowValues.hash(this)
}

object Row {
  val empty: Row = new GenericRow(0)

  def apply(values: Any*): Row = fromSeq(values)
  def fromSeq(values: Seq[Any]): Row = new GenericRow(values.toArray[Any])
  def fromTuple(tuple: Product): Row = new GenericRow(tuple.productIterator.toArray[Any])
  def merge(rows: Row*): Row = fromSeq(rows.flatMap(_.toSeq))
  def unapplySeq(row: Row): Some[Seq[Any]] = Some(row.toSeq)
}
