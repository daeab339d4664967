package org.apache.spark.sql

import java.{lang => box, util => ju}
import java.io.Closeable
import java.util.function.Supplier

import scala.jdk.CollectionConverters._
import scala.reflect.runtime.universe.TypeTag

import bulti.api.RunningContext
import bulti.api.sql.{MappedEncoder, Sessions, TypedRelation}
import bulti.operators.ApiCall
import bulti.sql.error.SqlException
import bulti.sql.session.{Relation, SqlSession}
import org.apache.spark.{SparkConf, SparkContext}
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.catalog.Catalog
import org.apache.spark.sql.types.StructType

/** Where Datasets begin: a context, with settings, views and functions of its own. */
class SparkSession private (
    @transient private[this] val context: SparkContext,
    @transient private[this] val start: Supplier[SqlSession]
) extends Serializable
    with Closeable {

  /** For Bulti's own classes. */
  def this(context: SparkContext, settings: ju.Map[String, String]) =
    this(context, Sessions.starter(context, settings))

  def sparkContext: SparkContext = onDriver(context)
  def version: String = sparkContext.version
  def newSession(): SparkSession =
    new SparkSession(sparkContext, (() => engineSession.newSession): Supplier[SqlSession])
  def stop(): Unit = sparkContext.stop()
  override def close(): Unit = stop()

  lazy val implicits: SQLImplicits = new SQLImplicits(this)
  @transient lazy val sqlContext: SQLContext = new SQLContext(this)
  @transient lazy val conf: RuntimeConfig = new RuntimeConfig(engineSession)
  @transient lazy val catalog: Catalog = new Catalog(this)
  def udf: UDFRegistration = new UDFRegistration(engineSession)
  def read: DataFrameReader = new DataFrameReader(this)

  def sql(sqlText: String): DataFrame = frame(engineSession.sql(sqlText))
  def table(tableName: String): DataFrame = frame(engineSession.table(tableName))

  def range(end: Long): Dataset[box.Long] = range(0, end)
  def range(start: Long, end: Long): Dataset[box.Long] = range(start, end, 1)
  def range(start: Long, end: Long, step: Long): Dataset[box.Long] = numbers(start, end, step, null)
  def range(start: Long, end: Long, step: Long, numPartitions: Int): Dataset[box.Long] =
    numbers(start, end, step, Integer.valueOf(numPartitions))

  def emptyDataFrame: DataFrame = emptyDataFrame(new StructType)
  def emptyDataFrame(schema: StructType): DataFrame = emptyDataset(rows(schema))
  def emptyDataset[T: Encoder]: Dataset[T] = createDataset(ju.List.of[T]())

  def createDataset[T: Encoder](data: Seq[T]): Dataset[T] = createDataset(data.asJava)
  def createDataset[T](data: ju.List[T])(implicit encoder: Encoder[T]): Dataset[T] =
    dataset(TypedRelation.local(engineSession, data, encoder))
  def createDataset[T](data: RDD[T])(implicit encoder: Encoder[T]): Dataset[T] =
    dataset(TypedRelation.ofRdd(engineSession, data, encoder))

  def createDataFrame[A <: Product: TypeTag](data: Seq[A]): DataFrame =
    createDataset(data)(Encoders.product[A]).toDF()
  def createDataFrame[A <: Product: TypeTag](rdd: RDD[A]): DataFrame =
    createDataset(rdd)(Encoders.product[A]).toDF()
  def createDataFrame(data: ju.List[Row], schema: StructType): DataFrame =
    createDataset(data)(rows(schema))
  def createDataFrame(rowRDD: RDD[Row], schema: StructType): DataFrame =
    createDataset(rowRDD)(rows(schema))
  def createDataFrame(rowRDD: JavaRDD[Row], schema: StructType): DataFrame =
    createDataFrame(rowRDD.rdd, schema)
  def createDataFrame(data: ju.List[_], beanClass: Class[_]): DataFrame =
    createDataset(data.asInstanceOf[ju.List[Any]])(beans(beanClass)).toDF()
  def createDataFrame(rdd: RDD[_], beanClass: Class[_]): DataFrame =
    createDataset(rdd.asInstanceOf[RDD[Any]])(beans(beanClass)).toDF()
  def createDataFrame(rdd: JavaRDD[_], beanClass: Class[_]): DataFrame =
    createDataFrame(rdd.rdd, beanClass)

  /** Prints how long the block takes. */
  def time[T](f: => T): T = {
    val began = System.nanoTime
    val result = f
    println(s"Time taken: ${(System.nanoTime - began) / 1000000} ms")
    result
  }

  /** For Bulti's own classes. Made on first use: many programs want only the context. */
  @transient lazy val engineSession: SqlSession = translated(onDriver(start).get)

  private[sql] def call: ApiCall = sparkContext.running.call()
  private[sql] def frame(relation: => Relation): DataFrame = dataset(TypedRelation.ofRows(relation))
  private[sql] def dataset[T](typed: => TypedRelation[T]): Dataset[T] =
    new Dataset(this, translated(typed))
  private[sql] def onDriver[T](part: T): T =
    if (part != null) part
    else
      throw RunningContext.refuse(
        "A SparkSession or a Dataset was used inside a task, and only the driver can use them. Join " +
          "the two Datasets, or collect one and broadcast the result."
      )

  private def rows(schema: StructType) = MappedEncoder.row(schema.engineType, engineSession.options)
  private def beans(beanClass: Class[_]) = Encoders.bean(beanClass.asInstanceOf[Class[Any]])
  private def numbers(start: Long, end: Long, step: Long, partitions: Integer) =
    frame(engineSession.range(start, end, step, partitions)).as(Encoders.LONG)
}

object SparkSession {
  def builder(): Builder = new Builder

  def active: SparkSession = Option(Sessions.current).getOrElse(
    throw new IllegalStateException("No active or default SparkSession: call getOrCreate first.")
  )
  def getActiveSession: Option[SparkSession] = Option(Sessions.active)
  def getDefaultSession: Option[SparkSession] = Option(Sessions.defaultSession)
  def setActiveSession(session: SparkSession): Unit = Sessions.setActive(session)
  def setDefaultSession(session: SparkSession): Unit = Sessions.setDefault(session)
  def clearActiveSession(): Unit = Sessions.setActive(null)
  def clearDefaultSession(): Unit = Sessions.setDefault(null)

  class Builder {
    private[this] val settings = new ju.LinkedHashMap[String, String]
    private[this] var context: SparkContext = _

    def appName(name: String): Builder = config("spark.app.name", name)
    def master(master: String): Builder = config("spark.master", master)
    def config(key: String, value: String): Builder = { settings.put(key, value); this }
    def config(key: String, value: Long): Builder = config(key, String.valueOf(value))
    def config(key: String, value: Double): Builder = config(key, String.valueOf(value))
    def config(key: String, value: Boolean): Builder = config(key, String.valueOf(value))
    def config(map: Map[String, Any]): Builder = config(map.asJava)
    def config(map: ju.Map[String, Any]): Builder = {
      map.forEach((key, value) => config(key, String.valueOf(value)))
      this
    }
    def config(conf: SparkConf): Builder = config(conf.getAll.toMap[String, Any])
    def sparkContext(sparkContext: SparkContext): Builder = { context = sparkContext; this }
    def classic(): Builder = this
    def enableHiveSupport(): Builder =
      translated(throw SqlException.unsupported("Hive, which enableHiveSupport asks for,"))

    def getOrCreate(): SparkSession = translated(Sessions.getOrCreate(settings, context))
    def create(): SparkSession = translated(Sessions.create(settings, context))
  }
}
