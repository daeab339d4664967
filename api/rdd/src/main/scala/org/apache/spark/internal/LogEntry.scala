package org.apache.spark.internal

import java.util.{HashMap => JavaHashMap, Map => JavaMap}
import scala.language.implicitConversions

/** The text of a `log"..."`, and its values by name. */
case class MessageWithContext(message: String, context: JavaMap[String, String]) {
  def +(next: MessageWithContext): MessageWithContext = {
    val both = new JavaHashMap(context)
    both.putAll(next.context)
    MessageWithContext(message + next.message, both)
  }

  def stripMargin: MessageWithContext = copy(message = message.stripMargin)
}

/** A message that is put together only if its level is on. */
class LogEntry(compose: => MessageWithContext) {
  private lazy val composed = compose

  def message: String = composed.message
  def context: JavaMap[String, String] = composed.context
  def +(next: LogEntry): LogEntry = new LogEntry(composed + next.composed)
}

object LogEntry {
  implicit def from(message: => MessageWithContext): LogEntry = new LogEntry(message)
}
