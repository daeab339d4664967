package org.apache.spark

import scala.reflect.{classTag, ClassTag}

import org.apache.hadoop.io._

/** How `sequenceFile` makes a `T` of a `Writable`. */
@SerialVersionUID(1L)
class WritableConverter[T](
    val writableClass: ClassTag[T] => Class[_ <: Writable],
    val convert: Writable => T)
    extends Serializable

/** Each comes as a value, and as the function that `sequenceFile` asks for. */
object WritableConverter {
  def intWritableConverter(): WritableConverter[Int] = reading[IntWritable, Int](_.get)

  def longWritableConverter(): WritableConverter[Long] = reading[LongWritable, Long](_.get)

  def floatWritableConverter(): WritableConverter[Float] = reading[FloatWritable, Float](_.get)

  def doubleWritableConverter(): WritableConverter[Double] = reading[DoubleWritable, Double](_.get)

  def booleanWritableConverter(): WritableConverter[Boolean] =
    reading[BooleanWritable, Boolean](_.get)

  def bytesWritableConverter(): WritableConverter[Array[Byte]] =
    reading[BytesWritable, Array[Byte]](_.copyBytes())

  def stringWritableConverter(): WritableConverter[String] = reading[Text, String](_.toString)

  def writableWritableConverter[T <: Writable](): WritableConverter[T] =
    new WritableConverter[T](_.runtimeClass.asSubclass(classOf[Writable]), _.asInstanceOf[T])

  implicit val intWritableConverterFn: () => WritableConverter[Int] = () => intWritableConverter()

  implicit val longWritableConverterFn: () => WritableConverter[Long] = () =>
    longWritableConverter()

  implicit val floatWritableConverterFn: () => WritableConverter[Float] = () =>
    floatWritableConverter()

  implicit val doubleWritableConverterFn: () => WritableConverter[Double] = () =>
    doubleWritableConverter()

  implicit val booleanWritableConverterFn: () => WritableConverter[Boolean] = () =>
    booleanWritableConverter()

  implicit val bytesWritableConverterFn: () => WritableConverter[Array[Byte]] = () =>
    bytesWritableConverter()

  implicit val stringWritableConverterFn: () => WritableConverter[String] = () =>
    stringWritableConverter()

  implicit def writableWritableConverterFn[T <: Writable: ClassTag]: () => WritableConverter[T] =
    () => writableWritableConverter[T]()

  private def reading[W <: Writable: ClassTag, T](read: W => T): WritableConverter[T] = {
    val stored = classTag[W].runtimeClass.asSubclass(classOf[Writable])
    new WritableConverter[T](_ => stored, writable => read(writable.asInstanceOf[W]))
  }
}

/** How `saveAsSequenceFile` makes a `Writable` of a `T`. */
@SerialVersionUID(1L)
class WritableFactory[T](
    val writableClass: ClassTag[T] => Class[_ <: Writable],
    val convert: T => Writable)
    extends Serializable

object WritableFactory {
  implicit def intWritableFactory: WritableFactory[Int] =
    writing[Int, IntWritable](new IntWritable(_))

  implicit def longWritableFactory: WritableFactory[Long] =
    writing[Long, LongWritable](new LongWritable(_))

  implicit def floatWritableFactory: WritableFactory[Float] =
    writing[Float, FloatWritable](new FloatWritable(_))

  implicit def doubleWritableFactory: WritableFactory[Double] =
    writing[Double, DoubleWritable](new DoubleWritable(_))

  implicit def booleanWritableFactory: WritableFactory[Boolean] =
    writing[Boolean, BooleanWritable](new BooleanWritable(_))

  implicit def bytesWritableFactory: WritableFactory[Array[Byte]] =
    writing[Array[Byte], BytesWritable](new BytesWritable(_))

  implicit def stringWritableFactory: WritableFactory[String] = writing[String, Text](new Text(_))

  implicit def writableWritableFactory[T <: Writable: ClassTag]: WritableFactory[T] =
    writing[T, T](identity)

  private def writing[T, W <: Writable: ClassTag](write: T => W): WritableFactory[T] = {
    val stored = classTag[W].runtimeClass.asSubclass(classOf[Writable])
    new WritableFactory[T](_ => stored, write)
  }
}
