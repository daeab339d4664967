package org.apache.spark.sql

import java.{util => ju}
import java.util.Locale

import scala.jdk.CollectionConverters._

import bulti.api.sql.Columns

/** Drops rows that hold null or NaN, or fills those places. */
class DataFrameNaFunctions private[sql] (dataset: Dataset[_]) {
  def drop(): DataFrame = drop("any")
  def drop(how: String): DataFrame = drop(least(how))
  def drop(minNonNulls: Int): DataFrame = drop(Some(minNonNulls))
  def drop(minNonNulls: Option[Int]): DataFrame = dropped(minNonNulls, null)
  def drop(cols: Array[String]): DataFrame = drop(cols.toSeq)
  def drop(cols: Seq[String]): DataFrame = drop("any", cols)
  def drop(how: String, cols: Array[String]): DataFrame = drop(how, cols.toSeq)
  def drop(how: String, cols: Seq[String]): DataFrame = drop(least(how), cols)
  def drop(minNonNulls: Int, cols: Array[String]): DataFrame = drop(minNonNulls, cols.toSeq)
  def drop(minNonNulls: Int, cols: Seq[String]): DataFrame = drop(Some(minNonNulls), cols)
  def drop(minNonNulls: Option[Int], cols: Seq[String]): DataFrame = dropped(minNonNulls, cols)

  def fill(value: Long): DataFrame = filled(value, null)
  def fill(value: Long, cols: Array[String]): DataFrame = filled(value, cols.toSeq)
  def fill(value: Long, cols: Seq[String]): DataFrame = filled(value, cols)
  def fill(value: Double): DataFrame = filled(value, null)
  def fill(value: Double, cols: Array[String]): DataFrame = filled(value, cols.toSeq)
  def fill(value: Double, cols: Seq[String]): DataFrame = filled(value, cols)
  def fill(value: String): DataFrame = filled(value, null)
  def fill(value: String, cols: Array[String]): DataFrame = filled(value, cols.toSeq)
  def fill(value: String, cols: Seq[String]): DataFrame = filled(value, cols)
  def fill(value: Boolean): DataFrame = filled(value, null)
  def fill(value: Boolean, cols: Array[String]): DataFrame = filled(value, cols.toSeq)
  def fill(value: Boolean, cols: Seq[String]): DataFrame = filled(value, cols)
  def fill(valueMap: ju.Map[String, Any]): DataFrame = fill(valueMap.asScala.toMap)
  def fill(valueMap: Map[String, Any]): DataFrame = dataset.sparkSession.frame(
    dataset.relation.fillNulls(valueMap.transform((_, value) => Columns.literal(value)).asJava)
  )

  private def least(how: String): Option[Int] = how.toLowerCase(Locale.ROOT) match {
    case "any" => None
    case "all" => Some(1)
    case _ => throw new IllegalArgumentException(s"how must be any or all, not $how.")
  }
  private def dropped(least: Option[Int], cols: Seq[String]) =
    dataset.sparkSession.frame(dataset.relation.dropNulls(least.map(Int.box).orNull, cols.asJava))
  private def filled(value: Any, cols: Seq[String]) =
    dataset.sparkSession.frame(dataset.relation.fillNulls(Columns.literal(value), cols.asJava))
}
