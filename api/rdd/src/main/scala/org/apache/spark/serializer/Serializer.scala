package org.apache.spark.serializer

import java.io._
import java.nio.ByteBuffer

import scala.reflect.ClassTag

/**
 * A value of `spark.serializer`, for a program that serializes values by itself. How Bulti encodes
 * records depends on that setting alone.
 */
abstract class Serializer {
  @volatile protected var defaultClassLoader: Option[ClassLoader] = None

  def setDefaultClassLoader(classLoader: ClassLoader): Serializer = {
    defaultClassLoader = Some(classLoader)
    this
  }

  def newInstance(): SerializerInstance

  private[serializer] def loader: ClassLoader =
    defaultClassLoader.getOrElse(Thread.currentThread().getContextClassLoader)
}

/** For one thread at a time. */
abstract class SerializerInstance {
  def serialize[T: ClassTag](t: T): ByteBuffer

  def deserialize[T: ClassTag](bytes: ByteBuffer): T

  def deserialize[T: ClassTag](bytes: ByteBuffer, loader: ClassLoader): T

  def serializeStream(s: OutputStream): SerializationStream

  def deserializeStream(s: InputStream): DeserializationStream
}

/** An instance whose single values are streams of one. */
private[serializer] abstract class StreamingInstance(defaultLoader: ClassLoader)
    extends SerializerInstance {
  protected def reader(in: InputStream, loader: ClassLoader): DeserializationStream

  override def serialize[T: ClassTag](t: T): ByteBuffer = {
    val bytes = new ByteArrayOutputStream
    serializeStream(bytes).writeObject(t).close()
    ByteBuffer.wrap(bytes.toByteArray)
  }

  override def deserialize[T: ClassTag](bytes: ByteBuffer): T = deserialize[T](bytes, defaultLoader)

  override def deserialize[T: ClassTag](bytes: ByteBuffer, loader: ClassLoader): T = {
    val copy = new Array[Byte](bytes.remaining())
    bytes.duplicate().get(copy)
    reader(new ByteArrayInputStream(copy), loader).readObject[T]()
  }

  override def deserializeStream(s: InputStream): DeserializationStream = reader(s, defaultLoader)
}

/** Writes values one after another. Closing it closes the stream beneath. */
abstract class SerializationStream extends Closeable {
  def writeObject[T: ClassTag](t: T): SerializationStream

  def writeKey[T: ClassTag](key: T): SerializationStream = writeObject(key)

  def writeValue[T: ClassTag](value: T): SerializationStream = writeObject(value)

  def writeAll[T: ClassTag](iter: Iterator[T]): SerializationStream =
    iter.foldLeft(this)(_.writeObject(_))

  def flush(): Unit

  override def close(): Unit
}

/** Reads values one after another. Past the last it throws an `EOFException`. */
abstract class DeserializationStream extends Closeable {
  def readObject[T: ClassTag](): T

  def readKey[T: ClassTag](): T = readObject[T]()

  def readValue[T: ClassTag](): T = readObject[T]()

  override def close(): Unit

  /** Closes the stream at its end. */
  def asIterator: Iterator[Any] = untilEnd(readObject[Any]())

  def asKeyValueIterator: Iterator[(Any, Any)] = untilEnd((readKey[Any](), readValue[Any]()))

  private def untilEnd[A](read: => A): Iterator[A] = Iterator.unfold(()) { _ =>
    try Some((read, ()))
    catch {
      case _: EOFException =>
        close()
        None
    }
  }
}
