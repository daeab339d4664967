package org.apache.spark.sql.expressions

import scala.annotation.varargs
import scala.jdk.CollectionConverters._
import scala.reflect.runtime.universe.TypeTag

import bulti.api.sql.UserFunctions
import bulti.sql.expression.{Expression, UserFunction}
import org.apache.spark.sql.{Column, TypeTagMappings}
import org.apache.spark.sql.types.DataType

/** A function of the program's, which makes a column from columns. */
class UserDefinedFunction private[sql] (@transient private[sql] val function: UserFunction)
    extends Serializable {
  @varargs def apply(exprs: Column*): Column =
    new Column(new Expression.UserCall(function, Column.expressions(exprs)))

  def nullable: Boolean = function.nullable
  def deterministic: Boolean = function.deterministic
  def withName(name: String): UserDefinedFunction = new UserDefinedFunction(function.named(name))
  def asNonNullable(): UserDefinedFunction = changed(false, deterministic)
  def asNondeterministic(): UserDefinedFunction = changed(nullable, false)

  private def changed(nullable: Boolean, deterministic: Boolean) = new UserDefinedFunction(
    new UserFunction(
      function.name,
      function.parameters,
      function.result,
      nullable,
      deterministic,
      function.binder)
  )
}

private[sql] object UserDefinedFunction {

  /** The arguments of one call, each as the type that its parameter has. */
  final class Arguments(private val values: Array[AnyRef]) extends AnyVal {
    def apply[A](index: Int): A = values(index).asInstanceOf[A]
  }

  def untyped(arity: Int, result: DataType)(body: Arguments => Any): UserDefinedFunction =
    new UserDefinedFunction(UserFunctions.untyped(arity, result.engineType, perRow(body)))

  def typed(result: TypeTag[_], parameters: TypeTag[_]*)(
      body: Arguments => Any): UserDefinedFunction =
    new UserDefinedFunction(
      UserFunctions.typed(
        parameters.map(new TypeTagMappings(_, isParameter = true).mapping).asJava,
        new TypeTagMappings(result, isParameter = false).mapping,
        perRow(body)
      )
    )

  private def perRow(body: Arguments => Any): UserFunction.PerRow =
    values => body(new Arguments(values)).asInstanceOf[AnyRef]
}
