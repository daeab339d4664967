package org.apache.spark.sql

import java.{lang => box}
import java.sql.{Date, Timestamp}
import java.time.{Instant, LocalDate, LocalDateTime}

import scala.language.implicitConversions
import scala.reflect.runtime.universe.TypeTag

import bulti.api.sql.MappedEncoder
import org.apache.spark.rdd.RDD

/** What gives way to the encoders of collections. */
trait LowPrioritySQLImplicits {
  implicit def newProductEncoder[T <: Product: TypeTag]: Encoder[T] = Encoders.product
}

/** What `import spark.implicits._` brings. */
class SQLImplicits private[sql] (session: SparkSession)
    extends LowPrioritySQLImplicits
    with Serializable {
  implicit class StringToColumn(val sc: StringContext) {
    def $(args: Any*): ColumnName = new ColumnName(sc.s(args: _*))
  }

  implicit def symbolToColumn(s: Symbol): ColumnName = new ColumnName(s.name)
  implicit def localSeqToDatasetHolder[T: Encoder](s: Seq[T]): DatasetHolder[T] =
    new DatasetHolder(session.createDataset(s))
  implicit def rddToDatasetHolder[T: Encoder](rdd: RDD[T]): DatasetHolder[T] =
    new DatasetHolder(session.createDataset(rdd))

  implicit def newBooleanEncoder: Encoder[Boolean] = Encoders.scalaBoolean
  implicit def newByteEncoder: Encoder[Byte] = Encoders.scalaByte
  implicit def newShortEncoder: Encoder[Short] = Encoders.scalaShort
  implicit def newIntEncoder: Encoder[Int] = Encoders.scalaInt
  implicit def newLongEncoder: Encoder[Long] = Encoders.scalaLong
  implicit def newFloatEncoder: Encoder[Float] = Encoders.scalaFloat
  implicit def newDoubleEncoder: Encoder[Double] = Encoders.scalaDouble

  implicit def newBoxedBooleanEncoder: Encoder[box.Boolean] = Encoders.BOOLEAN
  implicit def newBoxedByteEncoder: Encoder[box.Byte] = Encoders.BYTE
  implicit def newBoxedShortEncoder: Encoder[box.Short] = Encoders.SHORT
  implicit def newBoxedIntEncoder: Encoder[box.Integer] = Encoders.INT
  implicit def newBoxedLongEncoder: Encoder[box.Long] = Encoders.LONG
  implicit def newBoxedFloatEncoder: Encoder[box.Float] = Encoders.FLOAT
  implicit def newBoxedDoubleEncoder: Encoder[box.Double] = Encoders.DOUBLE

  implicit def newStringEncoder: Encoder[String] = Encoders.STRING
  implicit def newJavaDecimalEncoder: Encoder[java.math.BigDecimal] = Encoders.DECIMAL
  implicit def newDateEncoder: Encoder[Date] = Encoders.DATE
  implicit def newLocalDateEncoder: Encoder[LocalDate] = Encoders.LOCALDATE
  implicit def newTimeStampEncoder: Encoder[Timestamp] = Encoders.TIMESTAMP
  implicit def newInstantEncoder: Encoder[Instant] = Encoders.INSTANT
  implicit def newLocalDateTimeEncoder: Encoder[LocalDateTime] = Encoders.LOCALDATETIME
  implicit def newScalaDecimalEncoder: Encoder[BigDecimal] =
    MappedEncoder.scalar(classOf[BigDecimal])
  implicit def newJavaEnumEncoder[A <: Enum[_]: TypeTag]: Encoder[A] = Encoders.reflected

  implicit def newBooleanArrayEncoder: Encoder[Array[Boolean]] =
    MappedEncoder.array(classOf[Array[Boolean]])
  implicit def newByteArrayEncoder: Encoder[Array[Byte]] = Encoders.BINARY
  implicit def newShortArrayEncoder: Encoder[Array[Short]] =
    MappedEncoder.array(classOf[Array[Short]])
  implicit def newIntArrayEncoder: Encoder[Array[Int]] = MappedEncoder.array(classOf[Array[Int]])
  implicit def newLongArrayEncoder: Encoder[Array[Long]] = MappedEncoder.array(classOf[Array[Long]])
  implicit def newFloatArrayEncoder: Encoder[Array[Float]] =
    MappedEncoder.array(classOf[Array[Float]])
  implicit def newDoubleArrayEncoder: Encoder[Array[Double]] =
    MappedEncoder.array(classOf[Array[Double]])
  implicit def newStringArrayEncoder: Encoder[Array[String]] =
    MappedEncoder.array(classOf[Array[String]])
  implicit def newProductArrayEncoder[A <: Product: TypeTag]: Encoder[Array[A]] = Encoders.reflected
  implicit def newSequenceEncoder[T <: Seq[_]: TypeTag]: Encoder[T] = Encoders.reflected
  implicit def newSetEncoder[T <: Set[_]: TypeTag]: Encoder[T] = Encoders.reflected
  implicit def newMapEncoder[T <: collection.Map[_, _]: TypeTag]: Encoder[T] = Encoders.reflected
}

/** Gives a sequence or an RDD `toDS` and `toDF`. */
class DatasetHolder[T] private[sql] (dataset: Dataset[T]) {
  def toDS(): Dataset[T] = dataset
  def toDF(): DataFrame = dataset.toDF()
  def toDF(colNames: String*): DataFrame = dataset.toDF(colNames: _*)
}
