package org.apache.spark

import bulti.api.sql.SqlFailures
import bulti.sql.error.SqlException

package object sql {
  type DataFrame = Dataset[Row]

  /** Runs a call into the engine, and throws Spark's exception in place of the engine's. */
  private[sql] def translated[T](call: => T): T =
    try call
    catch { case failure: SqlException => throw SqlFailures.toSpark(failure) }
}
