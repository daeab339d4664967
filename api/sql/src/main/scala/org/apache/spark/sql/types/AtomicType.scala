package org.apache.spark.sql.types

import bulti.sql.`type`.Primitive

abstract class AtomicType extends DataType
abstract class NumericType extends AtomicType
abstract class IntegralType extends NumericType
abstract class FractionalType extends NumericType
abstract class DatetimeType extends AtomicType

sealed abstract class NullType extends DataType {
  override def engineType: Primitive = Primitive.NULL
}
case object NullType extends NullType

sealed abstract class BooleanType extends AtomicType {
  override def engineType: Primitive = Primitive.BOOLEAN
}
case object BooleanType extends BooleanType

sealed abstract class ByteType extends IntegralType {
  override def engineType: Primitive = Primitive.BYTE
}
case object ByteType extends ByteType

sealed abstract class ShortType extends IntegralType {
  override def engineType: Primitive = Primitive.SHORT
}
case object ShortType extends ShortType

sealed abstract class IntegerType extends IntegralType {
  override def engineType: Primitive = Primitive.INTEGER
}
case object IntegerType extends IntegerType

sealed abstract class LongType extends IntegralType {
  override def engineType: Primitive = Primitive.LONG
}
case object LongType extends LongType

sealed abstract class FloatType extends FractionalType {
  override def engineType: Primitive = Primitive.FLOAT
}
case object FloatType extends FloatType

sealed abstract class DoubleType extends FractionalType {
  override def engineType: Primitive = Primitive.DOUBLE
}
case object DoubleType extends DoubleType

sealed abstract class StringType extends AtomicType {
  override def engineType: Primitive = Primitive.STRING
}
case object StringType extends StringType

sealed abstract class BinaryType extends AtomicType {
  override def engineType: Primitive = Primitive.BINARY
}
case object BinaryType extends BinaryType

sealed abstract class DateType extends DatetimeType {
  override def engineType: Primitive = Primitive.DATE
}
case object DateType extends DateType

sealed abstract class TimestampType extends DatetimeType {
  override def engineType: Primitive = Primitive.TIMESTAMP
}
case object TimestampType extends TimestampType

sealed abstract class TimestampNTZType extends DatetimeType {
  override def engineType: Primitive = Primitive.TIMESTAMP_NTZ
}
case object TimestampNTZType extends TimestampNTZType
