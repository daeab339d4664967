package org.apache.spark.sql

import java.{util => ju}

import scala.annotation.varargs
import scala.jdk.CollectionConverters._

import bulti.api.sql.Columns
import bulti.sql.expression.Expression

/** A Dataset's rows in groups. An aggregate gives the keys, and then its own columns. */
class RelationalGroupedDataset private[sql] (dataset: Dataset[_], keys: Seq[Column]) {
  @varargs def agg(expr: Column, exprs: Column*): DataFrame = of(Column.expressions(expr +: exprs))
  def agg(aggExpr: (String, String), aggExprs: (String, String)*): DataFrame = byName(
    aggExpr +: aggExprs)
  def agg(exprs: Map[String, String]): DataFrame = byName(exprs.toSeq)
  def agg(exprs: ju.Map[String, String]): DataFrame = of(
    Columns.aggregates(dataset.relation, exprs))

  def count(): DataFrame = agg(functions.count(functions.lit(1)).as("count"))
  @varargs def avg(colNames: String*): DataFrame = ofNumbers("avg", colNames)
  @varargs def mean(colNames: String*): DataFrame = ofNumbers("avg", colNames)
  @varargs def max(colNames: String*): DataFrame = ofNumbers("max", colNames)
  @varargs def min(colNames: String*): DataFrame = ofNumbers("min", colNames)
  @varargs def sum(colNames: String*): DataFrame = ofNumbers("sum", colNames)

  private def byName(pairs: Seq[(String, String)]) =
    of(pairs.map(pair => Columns.aggregate(dataset.relation, pair._1, pair._2)).asJava)
  private def ofNumbers(function: String, names: Seq[String]) =
    of(Columns.ofNumbers(dataset.relation, function, names.asJava))
  private def of(aggregates: => ju.List[Expression]) =
    dataset.sparkSession.frame(dataset.relation.aggregate(Column.expressions(keys), aggregates))
}
