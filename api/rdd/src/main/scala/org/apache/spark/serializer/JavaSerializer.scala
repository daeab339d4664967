package org.apache.spark.serializer

import java.io.{InputStream, OutputStream}

import scala.annotation.unused
import scala.reflect.ClassTag

import bulti.core.closure.{ExplainingOutput, ResolvingInput}
import org.apache.spark.SparkConf

/** The default `spark.serializer`: records arrive as Java serialization would deliver them. */
@SerialVersionUID(1L)
class JavaSerializer(@unused conf: SparkConf) extends Serializer with Serializable {
  override def newInstance(): SerializerInstance = new JavaSerializer.Instance(loader)
}

private object JavaSerializer {
  final class Instance(loader: ClassLoader) extends StreamingInstance(loader) {
    override def serializeStream(s: OutputStream): SerializationStream = new SerializationStream {
      private val out = new ExplainingOutput(s)

      override def writeObject[T: ClassTag](t: T): SerializationStream = {
        out.writeGraph(t)
        // Or the stream would hold every value, and write a changed one as it was before.
        out.reset()
        this
      }

      override def flush(): Unit = out.flush()

      override def close(): Unit = out.close()
    }

    override protected def reader(s: InputStream, loader: ClassLoader): DeserializationStream =
      new DeserializationStream {
        private val in = new ResolvingInput(s, loader)

        override def readObject[T: ClassTag](): T = in.readGraph().asInstanceOf[T]

        override def close(): Unit = in.close()
      }
  }
}
