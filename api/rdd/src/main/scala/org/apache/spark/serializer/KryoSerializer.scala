package org.apache.spark.serializer

import java.io.{EOFException, InputStream, OutputStream}

import scala.reflect.ClassTag

import bulti.core.codec.UserKryo
import bulti.core.settings.Settings
import com.esotericsoftware.kryo.Kryo
import com.esotericsoftware.kryo.io.{Input, Output}
import org.apache.spark.SparkConf

/** With this as `spark.serializer`, records need not be `Serializable`. */
@SerialVersionUID(1L)
class KryoSerializer(conf: SparkConf) extends Serializer with Serializable {

  /** With the settings' classes and registrators. */
  def newKryo(): Kryo = UserKryo.create(new Settings(conf.getAllAsJavaMap()), loader)

  override def newInstance(): SerializerInstance = new KryoSerializer.Instance(newKryo())
}

private object KryoSerializer {
  final class Instance(kryo: Kryo) extends StreamingInstance(kryo.getClassLoader) {
    override def serializeStream(s: OutputStream): SerializationStream = new SerializationStream {
      private val out = new Output(s)

      override def writeObject[T: ClassTag](t: T): SerializationStream = {
        kryo.writeClassAndObject(out, t)
        this
      }

      override def flush(): Unit = out.flush()

      override def close(): Unit = out.close()
    }

    override protected def reader(s: InputStream, loader: ClassLoader): DeserializationStream =
      new DeserializationStream {
        private val in = new Input(s)

        override def readObject[T: ClassTag](): T = {
          if (in.eof()) throw new EOFException
          kryo.setClassLoader(loader)
          kryo.readClassAndObject(in).asInstanceOf[T]
        }

        override def close(): Unit = in.close()
      }
  }
}
