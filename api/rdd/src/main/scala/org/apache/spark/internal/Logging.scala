package org.apache.spark.internal

import java.util.{HashMap => JavaHashMap, Locale, Map => JavaMap}
import org.apache.logging.log4j.CloseableThreadContext
import org.slf4j.{Logger, LoggerFactory}
import org.slf4j.event.Level
import scala.annotation.unused

/**
 * Gives a class an SLF4J logger of its own name. A class that was compiled against Spark holds the
 * trait's field and a forwarder to each of its methods, so all of those names are fixed.
 */
trait Logging {
  @transient private var log_ : Logger = _

  protected def logName: String = getClass.getName.stripSuffix("$")

  protected def log: Logger = {
    if (log_ == null) log_ = LoggerFactory.getLogger(logName)
    log_
  }

  /** Lets a message name its values: `log"Read ${MDC(LogKeys.PATH, path)}"`. */
  implicit class LogStringContext(val sc: StringContext) {
    def log(values: MDC*): MessageWithContext = {
      val named = new JavaHashMap[String, String]
      values.foreach(one => named.put(one.key.name.toLowerCase(Locale.ROOT), s"${one.value}"))
      MessageWithContext(sc.s(values.map(_.value): _*), named)
    }
  }

  protected def MDC(key: LogKey, value: Any): MDC = new MDC(key, value)

  protected def withLogContext(context: JavaMap[String, String])(body: => Unit): Unit = {
    val scope = CloseableThreadContext.putAll(context)
    try body
    finally scope.close()
  }

  protected def logTrace(text: => String): Unit = logTrace(text, null)
  protected def logTrace(entry: LogEntry): Unit = logTrace(entry, null)
  protected def logTrace(text: => String, cause: Throwable): Unit =
    Logging.write(log, Level.TRACE, text, cause)
  protected def logTrace(entry: LogEntry, cause: Throwable): Unit =
    Logging.writeEntry(this, Level.TRACE, entry, cause)

  protected def logDebug(text: => String): Unit = logDebug(text, null)
  protected def logDebug(entry: LogEntry): Unit = logDebug(entry, null)
  protected def logDebug(text: => String, cause: Throwable): Unit =
    Logging.write(log, Level.DEBUG, text, cause)
  protected def logDebug(entry: LogEntry, cause: Throwable): Unit =
    Logging.writeEntry(this, Level.DEBUG, entry, cause)

  protected def logInfo(text: => String): Unit = logInfo(text, null)
  protected def logInfo(entry: LogEntry): Unit = logInfo(entry, null)
  protected def logInfo(text: => String, cause: Throwable): Unit =
    Logging.write(log, Level.INFO, text, cause)
  protected def logInfo(entry: LogEntry, cause: Throwable): Unit =
    Logging.writeEntry(this, Level.INFO, entry, cause)

  protected def logWarning(text: => String): Unit = logWarning(text, null)
  protected def logWarning(entry: LogEntry): Unit = logWarning(entry, null)
  protected def logWarning(text: => String, cause: Throwable): Unit =
    Logging.write(log, Level.WARN, text, cause)
  protected def logWarning(entry: LogEntry, cause: Throwable): Unit =
    Logging.writeEntry(this, Level.WARN, entry, cause)

  protected def logError(text: => String): Unit = logError(text, null)
  protected def logError(entry: LogEntry): Unit = logError(entry, null)
  protected def logError(text: => String, cause: Throwable): Unit =
    Logging.write(log, Level.ERROR, text, cause)
  protected def logError(entry: LogEntry, cause: Throwable): Unit =
    Logging.writeEntry(this, Level.ERROR, entry, cause)

  protected def logBasedOnLevel(level: Level)(message: => MessageWithContext): Unit =
    Logging.writeEntry(this, level, new LogEntry(message), null)

  protected def isTraceEnabled(): Boolean = log.isTraceEnabled

  // Bulti's logging configures itself when it first writes, so these have nothing left to do.
  protected def initializeLogIfNecessary(@unused isInterpreter: Boolean): Unit = ()
  protected def initializeLogIfNecessary(
      @unused isInterpreter: Boolean,
      @unused silent: Boolean = false): Boolean = false
  private[spark] def initializeForcefully(
      @unused isInterpreter: Boolean,
      @unused silent: Boolean): Unit = ()
}

private object Logging {
  private def write(log: Logger, level: Level, text: => String, cause: Throwable): Unit =
    if (log.isEnabledForLevel(level)) level match {
      case Level.TRACE => log.trace(text, cause)
      case Level.DEBUG => log.debug(text, cause)
      case Level.INFO => log.info(text, cause)
      case Level.WARN => log.warn(text, cause)
      case Level.ERROR => log.error(text, cause)
    }

  private def writeEntry(owner: Logging, level: Level, entry: LogEntry, cause: Throwable): Unit =
    if (owner.log.isEnabledForLevel(level)) {
      owner.withLogContext(entry.context)(write(owner.log, level, entry.message, cause))
    }
}
