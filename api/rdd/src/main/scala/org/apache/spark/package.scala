package org.apache

package object spark {

  /** The version of Spark whose API this is. */
  val SPARK_VERSION: String = "4.2.1"

  val SPARK_VERSION_SHORT: String = SPARK_VERSION
}
