package org.apache.spark.sql.catalyst.expressions

import bulti.api.sql.RowSchemas
import bulti.core.codec.RepeatedText
import org.apache.spark.sql.Row
import org.apache.spark.sql.types.StructType

/** A row over an array, which it does not copy. */
@SerialVersionUID(1)
class GenericRow(protected[sql] val values: Array[Any]) extends Row {
  def this(size: Int) = this(new Array[Any](size))

  override def length: Int = values.length
  override def get(i: Int): Any = values(i)
  override def copy(): GenericRow = this
}

/** A row that knows its columns. It travels with its schema's number, not with its schema. */
@SerialVersionUID(1)
class GenericRowWithSchema(cells: Array[Any], @transient private[this] var known: StructType)
    extends GenericRow(cells) {
  private[this] val schemaText: RepeatedText = if (known eq null) null else known.text

  override def schema: StructType = {
    if ((known eq null) && (schemaText ne null)) known = RowSchemas.parse(schemaText)
    known
  }
}
