package org.apache.spark.sql

import java.{util => ju}

import scala.annotation.{unused, varargs}
import scala.jdk.CollectionConverters._

import bulti.api.sql.Columns
import bulti.sql.expression.Expression
import bulti.sql.expression.Expression.{Alias, Call, Cast, Extract, SortOrder, Subquery}
import bulti.sql.parser.SqlText
import org.apache.spark.sql.types.{DataType, Metadata}

/** An expression over a Dataset's columns. It is checked when a step takes it. */
class Column(val expression: Expression) {
  import Column.{call, operand}

  def this(name: String) = this(translated(Expression.column(name)))
  def this(name: String, @unused planId: Option[Long]) = this(name)

  def ===(other: Any): Column = call("=", this, other)
  def =!=(other: Any): Column = !(this === other)
  def !==(other: Any): Column = this =!= other
  def <=>(other: Any): Column = call("<=>", this, other)
  def >(other: Any): Column = call(">", this, other)
  def >=(other: Any): Column = call(">=", this, other)
  def <(other: Any): Column = call("<", this, other)
  def <=(other: Any): Column = call("<=", this, other)
  def &&(other: Any): Column = call("and", this, other)
  def ||(other: Any): Column = call("or", this, other)
  def +(other: Any): Column = call("+", this, other)
  def -(other: Any): Column = call("-", this, other)
  def *(other: Any): Column = call("*", this, other)
  def /(other: Any): Column = call("/", this, other)
  def %(other: Any): Column = call("%", this, other)
  def unary_! : Column = call("not", this)
  def unary_- : Column = call("negative", this)

  def equalTo(other: Any): Column = this === other
  def notEqual(other: Any): Column = this =!= other
  def eqNullSafe(other: Any): Column = this <=> other
  def gt(other: Any): Column = this > other
  def geq(other: Any): Column = this >= other
  def lt(other: Any): Column = this < other
  def leq(other: Any): Column = this <= other
  def and(other: Column): Column = this && other
  def or(other: Column): Column = this || other
  def plus(other: Any): Column = this + other
  def minus(other: Any): Column = this - other
  def multiply(other: Any): Column = this * other
  def divide(other: Any): Column = this / other
  def mod(other: Any): Column = this % other
  def bitwiseAND(other: Any): Column = call("&", this, other)
  def bitwiseOR(other: Any): Column = call("|", this, other)
  def bitwiseXOR(other: Any): Column = call("^", this, other)

  def between(lowerBound: Any, upperBound: Any): Column = this >= lowerBound && this <= upperBound
  def isNull: Column = call("isnull", this)
  def isNotNull: Column = call("isnotnull", this)
  def isNaN: Column = call("isnan", this)
  @varargs def isin(list: Any*): Column = call("in", this +: list: _*)
  def isin(ds: Dataset[_]): Column =
    new Column(new Subquery(Subquery.Use.IN, ju.List.of(expression), ds.relation))
  def isInCollection(values: Iterable[_]): Column = isin(values.toSeq: _*)
  def isInCollection(values: java.lang.Iterable[_]): Column = isInCollection(values.asScala)

  def like(literal: String): Column = call("like", this, literal)
  def ilike(literal: String): Column = call("ilike", this, literal)
  def rlike(literal: String): Column = call("rlike", this, literal)
  def contains(other: Any): Column = call("contains", this, other)
  def startsWith(other: Column): Column = call("startswith", this, other)
  def startsWith(literal: String): Column = call("startswith", this, literal)
  def endsWith(other: Column): Column = call("endswith", this, other)
  def endsWith(literal: String): Column = call("endswith", this, literal)
  def substr(startPos: Column, len: Column): Column = call("substr", this, startPos, len)
  def substr(startPos: Int, len: Int): Column = call("substr", this, startPos, len)

  def apply(extraction: Any): Column = new Column(new Extract(expression, operand(extraction)))
  def getItem(key: Any): Column = apply(key)
  def getField(fieldName: String): Column = apply(fieldName)

  def when(condition: Column, value: Any): Column =
    new Column(Columns.when(expression, condition.expression, operand(value)))
  def otherwise(value: Any): Column = new Column(Columns.otherwise(expression, operand(value)))

  def name(alias: String): Column = new Column(new Alias(expression, alias))
  def alias(alias: String): Column = name(alias)
  def as(alias: String): Column = name(alias)
  def as(alias: Symbol): Column = name(alias.name)
  def as(aliases: Seq[String]): Column = new Column(new Alias(expression, aliases.asJava, null))
  def as(aliases: Array[String]): Column = as(aliases.toSeq)
  def as(alias: String, metadata: Metadata): Column =
    new Column(new Alias(expression, ju.List.of(alias), metadata.json))
  def as[U](implicit encoder: Encoder[U]): TypedColumn[Any, U] =
    new TypedColumn(expression, encoder)

  def cast(to: DataType): Column = new Column(new Cast(expression, to.engineType, false))
  def cast(to: String): Column = new Column(
    new Cast(expression, translated(SqlText.`type`(to)), false))
  def try_cast(to: DataType): Column = new Column(new Cast(expression, to.engineType, true))
  def try_cast(to: String): Column = try_cast(DataType.fromDDL(to))

  def asc: Column = asc_nulls_first
  def asc_nulls_first: Column = new Column(new SortOrder(expression, true, true))
  def asc_nulls_last: Column = new Column(new SortOrder(expression, true, false))
  def desc: Column = desc_nulls_last
  def desc_nulls_first: Column = new Column(new SortOrder(expression, false, true))
  def desc_nulls_last: Column = new Column(new SortOrder(expression, false, false))

  def transform(f: Column => Column): Column = f(this)

  override def equals(other: Any): Boolean = other match {
    case that: Column => expression == that.expression
    case _ => false
  }
  override def hashCode: Int = expression.hashCode
  override def toString: String = expression.toString
}

private[sql] object Column {
  def call(name: String, operands: Any*): Column =
    new Column(new Call(name, operands.map(operand).asJava, false))
  def distinct(name: String, columns: Column*): Column =
    new Column(new Call(name, expressions(columns), true))
  def operand(value: Any): Expression = translated(Columns.of(value))
  def expressions(columns: Seq[Column]): ju.List[Expression] = columns.map(_.expression).asJava
  def named(first: String, others: Seq[String]): Seq[Column] = (first +: others).map(new Column(_))
}

/** What `$"name"` makes. */
class ColumnName(name: String) extends Column(name)

/** A column whose values are read as `U`s. */
class TypedColumn[-T, U](content: Expression, val encoder: Encoder[U]) extends Column(content) {
  override def name(alias: String): TypedColumn[T, U] =
    new TypedColumn(super.name(alias).expression, encoder)
}
