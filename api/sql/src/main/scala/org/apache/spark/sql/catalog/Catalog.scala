package org.apache.spark.sql.catalog

import org.apache.spark.sql.{translated, SparkSession}
import org.apache.spark.storage.StorageLevel

/** A session's temporary views. There are no databases and no lasting tables. */
class Catalog private[sql] (session: SparkSession) {
  def tableExists(tableName: String): Boolean =
    session.engineSession.viewNames.stream
      .anyMatch(session.engineSession.options.isSameName(_, tableName))
  def dropTempView(viewName: String): Boolean = translated(session.engineSession.dropView(viewName))

  def isCached(tableName: String): Boolean = session.table(tableName).storageLevel.isValid
  def cacheTable(tableName: String): Unit = session.table(tableName).cache(): Unit
  def cacheTable(tableName: String, storageLevel: StorageLevel): Unit =
    session.table(tableName).persist(storageLevel): Unit
  def uncacheTable(tableName: String): Unit = session.table(tableName).unpersist(): Unit
  def clearCache(): Unit = session.engineSession.clearCache()
}
