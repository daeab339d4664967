package bulti.core.log;

import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.Logger;
import org.slf4j.Marker;
import org.slf4j.event.Level;
import org.slf4j.helpers.LegacyAbstractLogger;
import org.slf4j.helpers.MessageFormatter;

/** Answers by the default configuration until Log4j has started, and starts it to write. */
final class DeferredLogger extends LegacyAbstractLogger {
  private final Level defaultLevel;
  private final transient ILoggerFactory log4j;
  private transient volatile @Nullable Logger target;

  DeferredLogger(String name, Level defaultLevel, ILoggerFactory log4j) {
    this.name = name;
    this.defaultLevel = defaultLevel;
    this.log4j = log4j;
  }

  @Override
  public boolean isTraceEnabled() {
    return isEnabled(Level.TRACE);
  }

  @Override
  public boolean isDebugEnabled() {
    return isEnabled(Level.DEBUG);
  }

  @Override
  public boolean isInfoEnabled() {
    return isEnabled(Level.INFO);
  }

  @Override
  public boolean isWarnEnabled() {
    return isEnabled(Level.WARN);
  }

  @Override
  public boolean isErrorEnabled() {
    return isEnabled(Level.ERROR);
  }

  @Override
  protected String getFullyQualifiedCallerName() {
    return DeferredLogger.class.getName();
  }

  @Override
  protected void handleNormalizedLoggingCall(
      Level level,
      @Nullable Marker marker,
      String pattern,
      Object @Nullable [] arguments,
      @Nullable Throwable cause) {
    String message = MessageFormatter.basicArrayFormat(pattern, arguments);
    target().atLevel(level).setCause(cause).log(message);
  }

  private boolean isEnabled(Level level) {
    return LogConfiguration.hasStarted()
        ? target().isEnabledForLevel(level)
        : level.toInt() >= defaultLevel.toInt();
  }

  private Logger target() {
    Logger logger = target;
    if (logger == null) {
      logger = log4j.getLogger(name);
      target = logger;
    }
    return logger;
  }
}
