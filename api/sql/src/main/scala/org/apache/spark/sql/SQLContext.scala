package org.apache.spark.sql

import java.{util => ju}

import scala.reflect.runtime.universe.TypeTag

import org.apache.spark.SparkContext
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.types.StructType

/** A session under its older name. */
class SQLContext(val sparkSession: SparkSession) extends Serializable {
  lazy val implicits: SQLImplicits = sparkSession.implicits

  def sparkContext: SparkContext = sparkSession.sparkContext
  def newSession(): SQLContext = sparkSession.newSession().sqlContext
  def setConf(key: String, value: String): Unit = sparkSession.conf.set(key, value)
  def getConf(key: String): String = sparkSession.conf.get(key)
  def getConf(key: String, defaultValue: String): String = sparkSession.conf.get(key, defaultValue)
  def getAllConfs: Map[String, String] = sparkSession.conf.getAll

  def read: DataFrameReader = sparkSession.read
  def udf: UDFRegistration = sparkSession.udf
  def sql(sqlText: String): DataFrame = sparkSession.sql(sqlText)
  def table(tableName: String): DataFrame = sparkSession.table(tableName)
  def range(end: Long): DataFrame = range(0, end)
  def range(start: Long, end: Long): DataFrame = range(start, end, 1)
  def range(start: Long, end: Long, step: Long): DataFrame =
    sparkSession.range(start, end, step).toDF()
  def range(start: Long, end: Long, step: Long, numPartitions: Int): DataFrame =
    sparkSession.range(start, end, step, numPartitions).toDF()
  def emptyDataFrame: DataFrame = sparkSession.emptyDataFrame

  def cacheTable(tableName: String): Unit = sparkSession.catalog.cacheTable(tableName)
  def uncacheTable(tableName: String): Unit = sparkSession.catalog.uncacheTable(tableName)
  def clearCache(): Unit = sparkSession.catalog.clearCache()
  def dropTempTable(tableName: String): Unit = sparkSession.catalog.dropTempView(tableName): Unit

  def createDataset[T: Encoder](data: Seq[T]): Dataset[T] = sparkSession.createDataset(data)
  def createDataset[T: Encoder](data: ju.List[T]): Dataset[T] = sparkSession.createDataset(data)
  def createDataset[T: Encoder](data: RDD[T]): Dataset[T] = sparkSession.createDataset(data)

  def createDataFrame[A <: Product: TypeTag](data: Seq[A]): DataFrame =
    sparkSession.createDataFrame(data)
  def createDataFrame[A <: Product: TypeTag](rdd: RDD[A]): DataFrame =
    sparkSession.createDataFrame(rdd)
  def createDataFrame(rows: ju.List[Row], schema: StructType): DataFrame =
    sparkSession.createDataFrame(rows, schema)
  def createDataFrame(rowRDD: RDD[Row], schema: StructType): DataFrame =
    sparkSession.createDataFrame(rowRDD, schema)
  def createDataFrame(rowRDD: JavaRDD[Row], schema: StructType): DataFrame =
    sparkSession.createDataFrame(rowRDD, schema)
  def createDataFrame(data: ju.List[_], beanClass: Class[_]): DataFrame =
    sparkSession.createDataFrame(data, beanClass)
  def createDataFrame(rdd: RDD[_], beanClass: Class[_]): DataFrame =
    sparkSession.createDataFrame(rdd, beanClass)
  def createDataFrame(rdd: JavaRDD[_], beanClass: Class[_]): DataFrame =
    sparkSession.createDataFrame(rdd, beanClass)
}

object SQLContext {
  def getOrCreate(sparkContext: SparkContext): SQLContext =
    SparkSession.builder().sparkContext(sparkContext).getOrCreate().sqlContext
}
