package bulti.core.log;

import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import org.jspecify.annotations.Nullable;
import org.slf4j.ILoggerFactory;
import org.slf4j.IMarkerFactory;
import org.slf4j.Logger;
import org.slf4j.event.Level;
import org.slf4j.spi.MDCAdapter;
import org.slf4j.spi.SLF4JServiceProvider;

/**
 * Binds SLF4J to Log4j, but lets Hadoop and Netty ask for loggers without starting it. They ask for
 * hundreds and normally write nothing, and Log4j's start would cost each process a third of a
 * second. Bulti's processes choose it with the property {@code slf4j.provider}.
 */
public final class DeferredLogging implements SLF4JServiceProvider, ILoggerFactory {
  private final SLF4JServiceProvider log4j = new org.apache.logging.slf4j.SLF4JServiceProvider();
  private final ConcurrentMap<String, Logger> deferred = new ConcurrentHashMap<>();
  private final boolean configured = LogConfiguration.isGiven();

  @Override
  public Logger getLogger(String name) {
    Level level = LogConfiguration.defaultLevel(name);
    if (configured || level == Level.INFO || LogConfiguration.hasStarted()) {
      return log4j.getLoggerFactory().getLogger(name);
    }
    Logger logger = new DeferredLogger(name, level, log4j.getLoggerFactory());
    @Nullable Logger earlier = deferred.putIfAbsent(name, logger);
    return earlier != null ? earlier : logger;
  }

  @Override
  public ILoggerFactory getLoggerFactory() {
    return this;
  }

  @Override
  public IMarkerFactory getMarkerFactory() {
    return log4j.getMarkerFactory();
  }

  @Override
  public MDCAdapter getMDCAdapter() {
    return log4j.getMDCAdapter();
  }

  @Override
  public String getRequestedApiVersion() {
    return log4j.getRequestedApiVersion();
  }

  @Override
  public void initialize() {
    log4j.initialize();
  }
}
