package org.apache.spark.sql

import scala.jdk.CollectionConverters._

import bulti.sql.session.SqlSession
import org.apache.spark.SparkNoSuchElementException

/** A session's settings, which begin as its context's. */
class RuntimeConfig private[sql] (session: SqlSession) {
  def set(key: String, value: String): Unit = translated(session.set(key, value))
  def set(key: String, value: Boolean): Unit = set(key, String.valueOf(value))
  def set(key: String, value: Long): Unit = set(key, String.valueOf(value))
  def unset(key: String): Unit = translated(session.unset(key))

  @throws[NoSuchElementException]
  def get(key: String): String = getOption(key).getOrElse(
    throw new SparkNoSuchElementException(
      "SQL_CONF_NOT_FOUND",
      s"[SQL_CONF_NOT_FOUND] $key is not set.")
  )
  def get(key: String, default: String): String = session.all.getOrDefault(key, default)
  def getOption(key: String): Option[String] = Option(session.get(key))
  def getAll: Map[String, String] = session.all.asScala.toMap
  def contains(key: String): Boolean = session.all.containsKey(key)
}
