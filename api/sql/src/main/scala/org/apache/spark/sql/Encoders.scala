package org.apache.spark.sql

import java.{lang => box}
import java.sql.{Date, Timestamp}
import java.time.{Instant, LocalDate, LocalDateTime}

import scala.reflect.ClassTag
import scala.reflect.runtime.universe.TypeTag

import bulti.api.sql.{MappedEncoder, SerializedMapping, Sessions}
import bulti.api.sql.MappedEncoder.scalar
import org.apache.spark.sql.types.StructType

/** Turns objects into rows, and back. */
@annotation.implicitNotFound(
  "Unable to find encoder for type ${T}. Import spark.implicits._ for primitive types and case " +
    "classes, or pass one from Encoders."
)
trait Encoder[T] extends Serializable {
  def schema: StructType
  def clsTag: ClassTag[T]
}

object Encoders {
  def BOOLEAN: Encoder[box.Boolean] = scalar(classOf[box.Boolean])
  def BYTE: Encoder[box.Byte] = scalar(classOf[box.Byte])
  def SHORT: Encoder[box.Short] = scalar(classOf[box.Short])
  def INT: Encoder[box.Integer] = scalar(classOf[box.Integer])
  def LONG: Encoder[box.Long] = scalar(classOf[box.Long])
  def FLOAT: Encoder[box.Float] = scalar(classOf[box.Float])
  def DOUBLE: Encoder[box.Double] = scalar(classOf[box.Double])
  def STRING: Encoder[String] = scalar(classOf[String])
  def BINARY: Encoder[Array[Byte]] = scalar(classOf[Array[Byte]])
  def DECIMAL: Encoder[java.math.BigDecimal] = scalar(classOf[java.math.BigDecimal])
  def DATE: Encoder[Date] = scalar(classOf[Date])
  def LOCALDATE: Encoder[LocalDate] = scalar(classOf[LocalDate])
  def TIMESTAMP: Encoder[Timestamp] = scalar(classOf[Timestamp])
  def INSTANT: Encoder[Instant] = scalar(classOf[Instant])
  def LOCALDATETIME: Encoder[LocalDateTime] = scalar(classOf[LocalDateTime])

  def scalaBoolean: Encoder[Boolean] = scalar(classOf[Boolean])
  def scalaByte: Encoder[Byte] = scalar(classOf[Byte])
  def scalaShort: Encoder[Short] = scalar(classOf[Short])
  def scalaInt: Encoder[Int] = scalar(classOf[Int])
  def scalaLong: Encoder[Long] = scalar(classOf[Long])
  def scalaFloat: Encoder[Float] = scalar(classOf[Float])
  def scalaDouble: Encoder[Double] = scalar(classOf[Double])

  def bean[T](beanClass: Class[T]): Encoder[T] = MappedEncoder.bean(beanClass)
  def row(schema: StructType): Encoder[Row] = MappedEncoder.row(schema.engineType, Sessions.options)
  def product[T <: Product: TypeTag]: Encoder[T] = reflected

  def kryo[T](clazz: Class[T]): Encoder[T] = new MappedEncoder(new SerializedMapping(true), clazz)
  def kryo[T](implicit tag: ClassTag[T]): Encoder[T] = kryo(tag.runtimeClass.asInstanceOf[Class[T]])
  def javaSerialization[T](clazz: Class[T]): Encoder[T] =
    new MappedEncoder(new SerializedMapping(false), clazz)
  def javaSerialization[T](implicit tag: ClassTag[T]): Encoder[T] =
    javaSerialization(tag.runtimeClass.asInstanceOf[Class[T]])

  def tuple[A](a: Encoder[A]): Encoder[A] = MappedEncoder.tuple(a)
  def tuple[A, B](a: Encoder[A], b: Encoder[B]): Encoder[(A, B)] = MappedEncoder.tuple(a, b)
  def tuple[A, B, C](a: Encoder[A], b: Encoder[B], c: Encoder[C]): Encoder[(A, B, C)] =
    MappedEncoder.tuple(a, b, c)
  def tuple[A, B, C, D](
      a: Encoder[A],
      b: Encoder[B],
      c: Encoder[C],
      d: Encoder[D]): Encoder[(A, B, C, D)] =
    MappedEncoder.tuple(a, b, c, d)
  def tuple[A, B, C, D, E](
      a: Encoder[A],
      b: Encoder[B],
      c: Encoder[C],
      d: Encoder[D],
      e: Encoder[E]): Encoder[(A, B, C, D, E)] =
    MappedEncoder.tuple(a, b, c, d, e)

  private[sql] def reflected[T](implicit tag: TypeTag[T]): Encoder[T] = {
    val reflection = new TypeTagMappings(tag, isParameter = false)
    new MappedEncoder(reflection.mapping, reflection.runtimeClass)
  }
}
