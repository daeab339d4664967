package org.apache.spark.scheduler

/** The values of `spark.scheduler.mode`. */
object SchedulingMode extends Enumeration {
  type SchedulingMode = Value
  val FAIR, FIFO, NONE = Value
}
