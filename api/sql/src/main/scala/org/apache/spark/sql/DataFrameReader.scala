package org.apache.spark.sql

import java.{util => ju}

import scala.annotation.varargs
import scala.jdk.CollectionConverters._

import bulti.api.sql.DatasetFiles
import bulti.sql.`type`.SqlStruct
import org.apache.spark.api.java.JavaRDD
import org.apache.spark.rdd.RDD
import org.apache.spark.sql.types.StructType

/** Reads files of rows. It lists them, and infers their schema, when it is given their paths. */
class DataFrameReader private[sql] (session: SparkSession) {
  private[this] val settings = new ju.TreeMap[String, String](String.CASE_INSENSITIVE_ORDER)
  private[this] var source: String = _
  private[this] var columns: SqlStruct = _

  def format(source: String): DataFrameReader = { this.source = source; this }
  def schema(schema: StructType): DataFrameReader = {
    if (schema ne null) columns = schema.engineType
    this
  }
  def schema(schemaString: String): DataFrameReader = schema(StructType.fromDDL(schemaString))
  def option(key: String, value: String): DataFrameReader = { settings.put(key, value); this }
  def option(key: String, value: Boolean): DataFrameReader = option(key, String.valueOf(value))
  def option(key: String, value: Long): DataFrameReader = option(key, String.valueOf(value))
  def option(key: String, value: Double): DataFrameReader = option(key, String.valueOf(value))
  def options(options: ju.Map[String, String]): DataFrameReader = { settings.putAll(options); this }
  def options(options: collection.Map[String, String]): DataFrameReader =
    this.options(options.asJava)

  def load(): DataFrame = files(ju.List.of[String]())
  def load(path: String): DataFrame = files(ju.List.of(path))
  @varargs def load(paths: String*): DataFrame = files(paths.asJava)
  def text(path: String): DataFrame = format("text").load(path)
  @varargs def text(paths: String*): DataFrame = format("text").load(paths: _*)
  def csv(path: String): DataFrame = format("csv").load(path)
  @varargs def csv(paths: String*): DataFrame = format("csv").load(paths: _*)
  def json(path: String): DataFrame = format("json").load(path)
  @varargs def json(paths: String*): DataFrame = format("json").load(paths: _*)
  def parquet(path: String): DataFrame = format("parquet").load(path)
  @varargs def parquet(paths: String*): DataFrame = format("parquet").load(paths: _*)
  def textFile(path: String): Dataset[String] = lines(ju.List.of(path))
  @varargs def textFile(paths: String*): Dataset[String] = lines(paths.asJava)
  def table(tableName: String): DataFrame = session.table(tableName)

  def csv(csvDataset: Dataset[String]): DataFrame = parsed("csv", csvDataset)
  def json(jsonDataset: Dataset[String]): DataFrame = parsed("json", jsonDataset)
  def json(jsonRDD: RDD[String]): DataFrame = json(session.createDataset(jsonRDD)(Encoders.STRING))
  def json(jsonRDD: JavaRDD[String]): DataFrame = json(jsonRDD.rdd)

  private def files(paths: ju.List[String]) =
    session.frame(
      DatasetFiles.read(session.call, session.engineSession, source, paths, settings, columns))
  private def lines(paths: ju.List[String]) =
    session.dataset(
      DatasetFiles.lines(session.call, session.engineSession, paths, settings, columns))
  private def parsed(format: String, texts: Dataset[String]) =
    session.frame(DatasetFiles.parse(session.call, format, texts.typed, settings, columns))
}
