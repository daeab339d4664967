package org.apache.spark.sql.types

import bulti.sql.`type`.SqlType

/** No column can have such a type. MLlib's algorithms on RDDs make one without using it. */
abstract class UserDefinedType[UserType >: Null] extends DataType {
  override def engineType: SqlType = throw new UnsupportedOperationException(
    s"${getClass.getName} is a user-defined type, which Bulti's DataFrames lack. Keep such " +
      "values in an RDD, or run this program on Apache Spark.")
}
