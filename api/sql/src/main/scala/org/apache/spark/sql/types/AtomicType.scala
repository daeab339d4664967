package org.apache.spark.sql.types

import bulti.sql.`type`.Primitive

abstract class AtomicType extends DataType
abstract class NumericType extends AtomicType
abstract class IntegralType extends NumericType
abstract class FractionalType extends NumericType
abstract class DatetimeType extends AtomicType

class NullType private[types] () extends DataType {
  override def engineType: Primitive = Primitive.NULL
}
case object NullType extends NullType

class BooleanType private[types] () extends AtomicType {
  override def engineType: Primitive = Primitive.BOOLEAN
}
case object BooleanType extends BooleanType

class ByteType private[types] () extends IntegralType {
  override def engineType: Primitive = Primitive.BYTE
}
case object ByteType extends ByteType

class ShortType private[types] () extends IntegralType {
  override def engineType: Primitive = Primitive.SHORT
}
case object ShortType extends ShortType

class IntegerType private[types] () extends IntegralType {
  override def engineType: Primitive = Primitive.INTEGER
}
case object IntegerType extends IntegerType

class LongType private[types] () extends IntegralType {
  override def engineType: Primitive = Primitive.LONG
}
case object LongType extends LongType

class FloatType private[types] () extends FractionalType {
  override def engineType: Primitive = Primitive.FLOAT
}
case object FloatType extends FloatType

class DoubleType private[types] () extends FractionalType {
  override def engineType: Primitive = Primitive.DOUBLE
}
case object DoubleType extends DoubleType

class StringType private[types] () extends AtomicType {
  override def engineType: Primitive = Primitive.STRING
}
case object StringType extends StringType

class BinaryType private[types] () extends AtomicType {
  override def engineType: Primitive = Primitive.BINARY
}
case object BinaryType extends BinaryType

class DateType private[types] () extends DatetimeType {
  override def engineType: Primitive = Primitive.DATE
}
case object DateType extends DateType

class TimestampType private[types] () extends DatetimeType {
  override def engineType: Primitive = Primitive.TIMESTAMP
}
case object TimestampType extends TimestampType

class TimestampNTZType private[types] () extends DatetimeType {
  override def engineType: Primitive = Primitive.TIMESTAMP_NTZ
}
case object TimestampNTZType extends TimestampNTZType
