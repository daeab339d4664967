package org.apache.spark.rdd

import scala.annotation.nowarn
import scala.reflect.ClassTag

import org.apache.hadoop.io.Writable
import org.apache.hadoop.io.compress.CompressionCodec
import org.apache.hadoop.mapred.SequenceFileOutputFormat

/** Saves an RDD of pairs whose keys and values can become `Writable`s. */
@SerialVersionUID(1L)
@nowarn("cat=unused-params") // Spark's signatures have tags and orderings that Bulti does not need.
class SequenceFileRDDFunctions[K, V](
    self: RDD[(K, V)],
    keyClass: Class[_ <: Writable],
    valueClass: Class[_ <: Writable])(implicit
    writableKey: K => Writable,
    kt: ClassTag[K],
    writableValue: V => Writable,
    vt: ClassTag[V])
    extends Serializable {

  def saveAsSequenceFile(path: String, codec: Option[Class[_ <: CompressionCodec]] = None): Unit = {
    val (key, value) = (writableKey, writableValue)
    val format = classOf[SequenceFileOutputFormat[Writable, Writable]]
    self
      .map(pair => (key(pair._1), value(pair._2)))
      .saveAsHadoopFile(path, keyClass, valueClass, format, codec = codec)
  }
}
