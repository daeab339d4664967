package org.apache.spark.scheduler

import bulti.api.SparkListenerBridge
import bulti.driver.Engine
import java.util.concurrent.{TimeUnit, TimeoutException}

/** A context's listeners. Each has a queue of its own, whichever it is added to. */
class LiveListenerBus(engine: Engine) {
  def addToSharedQueue(listener: SparkListenerInterface): Unit =
    if (engine.isStopped)
      throw new IllegalStateException("Cannot add a listener to a stopped SparkContext.")
    else engine.listeners.add(SparkListenerBridge(listener))

  /** The listener first hears what has happened so far, unless it removes itself. */
  def removeListener(listener: SparkListenerInterface): Unit =
    engine.listeners.remove(SparkListenerBridge(listener))

  /** Gives an event of the program's own to every listener's `onOtherEvent`. */
  def post(event: SparkListenerEvent): Unit = {
    val _ = engine.listeners.visit {
      case SparkListenerBridge(listener) => listener.onOtherEvent(event)
      case _ =>
    }
  }

  /** Waits until every listener has heard what has happened so far. */
  @throws[TimeoutException]
  def waitUntilEmpty(timeoutMillis: Long): Unit = {
    val _ = engine.listeners.visit(_ => ()).get(timeoutMillis, TimeUnit.MILLISECONDS)
  }

  @throws[TimeoutException]
  def waitUntilEmpty(): Unit = waitUntilEmpty(TimeUnit.SECONDS.toMillis(10))
}
