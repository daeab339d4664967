package org.apache.spark.sql.types

import bulti.api.sql.SparkTypes
import bulti.sql.`type`.{SqlArray, SqlDecimal, SqlMap, SqlType, TypeJson}
import bulti.sql.error.SqlException
import bulti.sql.parser.SqlText
import org.apache.spark.sql.translated

/** The type of a column. */
abstract class DataType extends Serializable {

  /** For Bulti's own classes. */
  def engineType: SqlType =
    translated(throw SqlException.unsupported(s"The type ${getClass.getName}"))

  def typeName: String = engineType.typeName
  def simpleString: String = engineType.simpleString
  def simpleString(maxNumberFields: Int): String = SparkTypes.brief(engineType, maxNumberFields)
  def catalogString: String = engineType.catalogString
  def sql: String = engineType.sql
  def json: String = TypeJson.write(engineType)
  def prettyJson: String = TypeJson.pretty(engineType)
}

object DataType {
  def fromDDL(ddl: String): DataType = SparkTypes.of(translated(SqlText.typeOrSchema(ddl)))
  def fromJson(json: String): DataType = SparkTypes.of(translated(TypeJson.read(json)))
  def equalsIgnoreNullability(left: DataType, right: DataType): Boolean =
    left.catalogString == right.catalogString
}

case class DecimalType(precision: Int, scale: Int) extends FractionalType {
  override val engineType: SqlDecimal = translated(new SqlDecimal(precision, scale))

  def this(precision: Int) = this(precision, 0)
  def this() = this(10)
}

object DecimalType {
  val MAX_PRECISION: Int = SqlDecimal.MOST_DIGITS
  val MAX_SCALE: Int = SqlDecimal.MOST_DIGITS
  val SYSTEM_DEFAULT: DecimalType = DecimalType(MAX_PRECISION, 18)
  val USER_DEFAULT: DecimalType = new DecimalType()

  def unapply(t: DataType): Boolean = t.isInstanceOf[DecimalType]
}

case class ArrayType(elementType: DataType, containsNull: Boolean) extends DataType {
  protected def this() = this(null, false)

  override def engineType: SqlArray = new SqlArray(elementType.engineType, containsNull)
}

object ArrayType {
  def apply(elementType: DataType): ArrayType = ArrayType(elementType, containsNull = true)
}

case class MapType(keyType: DataType, valueType: DataType, valueContainsNull: Boolean)
    extends DataType {
  def this() = this(null, null, false)

  override def engineType: SqlMap =
    new SqlMap(keyType.engineType, valueType.engineType, valueContainsNull)
}

object MapType {
  def apply(keyType: DataType, valueType: DataType): MapType =
    MapType(keyType, valueType, valueContainsNull = true)
}
