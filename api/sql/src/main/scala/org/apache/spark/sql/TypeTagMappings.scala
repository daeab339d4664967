package org.apache.spark.sql

import scala.jdk.CollectionConverters._
import scala.reflect.runtime.universe._

import bulti.api.sql.{AnyMapping, ArrayMapping, MapMapping, ProductAccess, ScalaMappings}
import bulti.api.sql.{ScalarMapping, StructMapping, ValueMapping}
import bulti.sql.`type`.Primitive
import org.apache.spark.SparkUnsupportedOperationException

/** Reads from a `TypeTag` how a Scala type's objects stand for columns. */
private[sql] final class TypeTagMappings(tag: TypeTag[_], isParameter: Boolean) {
  def mapping: ValueMapping = map(tag.tpe, Nil)
  def runtimeClass: Class[_] = classFor(tag.tpe)

  private def map(declared: Type, enclosing: List[Type]): ValueMapping = {
    val tpe = declared.dealias
    val raw = classFor(tpe)
    def is(parent: Class[_]) = parent.isAssignableFrom(raw)
    def argument(parent: Class[_], index: Int) =
      map(tpe.baseType(tag.mirror.classSymbol(parent)).typeArgs(index), enclosing)
    def array(parent: Class[_]) = new ArrayMapping(argument(parent, 0), raw)
    def dictionary(parent: Class[_]) = new MapMapping(argument(parent, 0), argument(parent, 1), raw)

    Option[ValueMapping](ScalarMapping.find(raw)).getOrElse {
      if (raw == classOf[Void]) new ScalarMapping(Primitive.NULL, raw)
      else if (raw.isArray) new ArrayMapping(map(tpe.typeArgs.head, enclosing), raw)
      else if (is(classOf[Option[_]])) new ScalaMappings.OfOption(argument(classOf[Option[_]], 0))
      else if (is(classOf[collection.Map[_, _]])) dictionary(classOf[collection.Map[_, _]])
      else if (is(classOf[java.util.Map[_, _]])) dictionary(classOf[java.util.Map[_, _]])
      else if (is(classOf[Iterable[_]])) array(classOf[Iterable[_]])
      else if (is(classOf[java.lang.Iterable[_]])) array(classOf[java.lang.Iterable[_]])
      else if (is(classOf[Enumeration#Value])) enumeration(tpe)
      else if (is(classOf[Product]) && !tpe.typeSymbol.isAbstract) product(tpe, enclosing)
      else if (isParameter) AnyMapping.INSTANCE
      else refuse(s"[ENCODER_NOT_FOUND] No column type stands for $tpe")
    }
  }

  private def product(tpe: Type, enclosing: List[Type]): ValueMapping = {
    if (enclosing.exists(_ =:= tpe)) refuse(s"$tpe refers to itself, so it has no schema")
    val symbol = tpe.typeSymbol.asClass
    val parts = parameters(tpe).map { parameter =>
      val declared = parameter.typeSignature
      val actual = declared.substituteTypes(symbol.typeParams, tpe.typeArgs)
      if (isValueClass(declared))
        new ScalaMappings.OfValueClass(map(content(actual), tpe :: enclosing))
      else map(actual, tpe :: enclosing)
    }
    val erased = parameters(tpe).map(_.typeSignature).map[Class[_]] { declared =>
      classFor(if (isValueClass(declared)) content(declared) else declared)
    }
    val names = parameters(tpe).map(_.name.decodedName.toString)
    StructMapping.of(names.asJava, parts.asJava, new ProductAccess(classFor(tpe), erased.asJava))
  }

  private def enumeration(tpe: Type): ValueMapping =
    new ScalaMappings.OfEnumeration(classFor(tpe.asInstanceOf[TypeRef].pre))

  private def parameters(tpe: Type): List[Symbol] =
    tpe.typeSymbol.asClass.primaryConstructor.typeSignature.paramLists.headOption.getOrElse(Nil)

  private def isValueClass(tpe: Type): Boolean =
    tpe.typeSymbol.isClass && tpe.typeSymbol.asClass.isDerivedValueClass

  private def content(valueClass: Type): Type =
    parameters(valueClass).head.typeSignatureIn(valueClass)

  private def classFor(tpe: Type): Class[_] =
    if (tpe <:< typeOf[Null]) classOf[Void]
    else if (isValueClass(tpe)) tag.mirror.runtimeClass(tpe.typeSymbol.asClass)
    else tag.mirror.runtimeClass(tpe.dealias.erasure)

  private def refuse(problem: String): Nothing = throw new SparkUnsupportedOperationException(
    s"$problem (in ${tag.tpe}). Use a case class of plain types, or Encoders.kryo."
  )
}
