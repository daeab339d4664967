package org.apache.spark.scheduler.cluster

/** An executor that has registered. Times are in milliseconds since the epoch. */
class ExecutorInfo(
    val executorHost: String,
    val totalCores: Int,
    val logUrlMap: Map[String, String],
    val registrationTime: Option[Long]) {
  def attributes: Map[String, String] = Map.empty
  def resourceProfileId: Int = 0
  def requestTime: Option[Long] = None
}
