package org.apache.spark.sql

import scala.annotation.unused
import scala.reflect.runtime.universe.TypeTag

import bulti.sql.session.SqlSession
import org.apache.spark.sql.api.java._
import org.apache.spark.sql.expressions.UserDefinedFunction
import org.apache.spark.sql.functions.udf
import org.apache.spark.sql.types.DataType

/** Gives functions the names by which a session's SQL text calls them. */
class UDFRegistration private[sql] (session: SqlSession) {
  def register(name: String, udf: UserDefinedFunction): UserDefinedFunction = {
    val named = udf.withName(name)
    translated(session.register(name, named.function))
    named
  }
  def register(
      name: String,
      udf: UserDefinedFunction,
      @unused source: String,
      @unused validateParameterCount: Boolean): UserDefinedFunction =
    register(name, udf)

  def register(name: String, f: UDF0[_], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF1[_, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF2[_, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF3[_, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF4[_, _, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF5[_, _, _, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF6[_, _, _, _, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF7[_, _, _, _, _, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF8[_, _, _, _, _, _, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(name: String, f: UDF9[_, _, _, _, _, _, _, _, _, _], returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit
  def register(
      name: String,
      f: UDF10[_, _, _, _, _, _, _, _, _, _, _],
      returnType: DataType): Unit =
    register(name, udf(f, returnType)): Unit

  def register[R: TypeTag](name: String, func: () => R): UserDefinedFunction =
    register(name, udf(func))
  def register[R: TypeTag, A: TypeTag](name: String, func: A => R): UserDefinedFunction =
    register(name, udf(func))
  def register[R: TypeTag, A: TypeTag, B: TypeTag](
      name: String,
      func: (A, B) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag](
      name: String,
      func: (A, B, C) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag, D: TypeTag](
      name: String,
      func: (A, B, C, D) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag, D: TypeTag, E: TypeTag](
      name: String,
      func: (A, B, C, D, E) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[R: TypeTag, A: TypeTag, B: TypeTag, C: TypeTag, D: TypeTag, E: TypeTag, F: TypeTag](
      name: String,
      func: (A, B, C, D, E, F) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag](name: String, func: (A, B, C, D, E, F, G) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag,
      H: TypeTag](name: String, func: (A, B, C, D, E, F, G, H) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag,
      H: TypeTag,
      I: TypeTag](name: String, func: (A, B, C, D, E, F, G, H, I) => R): UserDefinedFunction =
    register(name, udf(func))
  def register[
      R: TypeTag,
      A: TypeTag,
      B: TypeTag,
      C: TypeTag,
      D: TypeTag,
      E: TypeTag,
      F: TypeTag,
      G: TypeTag,
      H: TypeTag,
      I: TypeTag,
      J: TypeTag](name: String, func: (A, B, C, D, E, F, G, H, I, J) => R): UserDefinedFunction =
    register(name, udf(func))
}
