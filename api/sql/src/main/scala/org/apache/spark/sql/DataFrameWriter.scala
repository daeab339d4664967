package org.apache.spark.sql

import java.{util => ju}

import scala.annotation.varargs
import scala.jdk.CollectionConverters._

import bulti.api.sql.DatasetFiles

/** Writes a Dataset as a folder of files. */
class DataFrameWriter[T] private[sql] (dataset: Dataset[T]) {
  private[this] val settings = new ju.TreeMap[String, String](String.CASE_INSENSITIVE_ORDER)
  private[this] var source: String = _
  private[this] var whenPresent = SaveMode.ErrorIfExists.name
  private[this] var folders = ju.List.of[String]()

  def format(source: String): DataFrameWriter[T] = { this.source = source; this }
  def mode(saveMode: SaveMode): DataFrameWriter[T] = mode(saveMode.name)
  def mode(saveMode: String): DataFrameWriter[T] = { whenPresent = saveMode; this }
  @varargs def partitionBy(colNames: String*): DataFrameWriter[T] = {
    folders = colNames.asJava; this
  }
  def option(key: String, value: String): DataFrameWriter[T] = { settings.put(key, value); this }
  def option(key: String, value: Boolean): DataFrameWriter[T] = option(key, String.valueOf(value))
  def option(key: String, value: Long): DataFrameWriter[T] = option(key, String.valueOf(value))
  def option(key: String, value: Double): DataFrameWriter[T] = option(key, String.valueOf(value))
  def options(options: ju.Map[String, String]): DataFrameWriter[T] = {
    settings.putAll(options); this
  }
  def options(options: collection.Map[String, String]): DataFrameWriter[T] =
    this.options(options.asJava)

  def save(): Unit = save(null)
  def save(path: String): Unit = translated(
    DatasetFiles.write(
      dataset.sparkSession.call,
      dataset.relation,
      source,
      path,
      whenPresent,
      folders,
      settings)
  )
  def text(path: String): Unit = format("text").save(path)
  def csv(path: String): Unit = format("csv").save(path)
  def json(path: String): Unit = format("json").save(path)
  def parquet(path: String): Unit = format("parquet").save(path)
}
