package bulti.core.log;

import java.net.URI;
import java.util.List;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.selector.ContextSelector;
import org.jspecify.annotations.Nullable;

/**
 * Gives Log4j one context for the JVM, with Bulti's configuration where the user has none. A {@code
 * log4j2.properties} in Bulti's jar would hide the user's own.
 */
public final class DefaultLogging implements ContextSelector {
  private final LoggerContext context;

  /** Log4j calls this as it starts, having read the name in {@code log4j2.component.properties}. */
  public DefaultLogging() {
    URI defaults = URI.create("classpath:bulti/core/log/defaults.properties");
    context = new LoggerContext("Default", null, LogConfiguration.isGiven() ? null : defaults);
    LogConfiguration.markStarted();
  }

  @Override
  public LoggerContext getContext(String caller, @Nullable ClassLoader loader, boolean current) {
    return context;
  }

  @Override
  public LoggerContext getContext(
      String caller, @Nullable ClassLoader loader, boolean current, @Nullable URI location) {
    return context;
  }

  @Override
  public List<LoggerContext> getLoggerContexts() {
    return List.of(context);
  }

  @Override
  public void removeContext(LoggerContext stopped) {
    // The one context can be started again.
  }

  @Override
  public boolean isClassLoaderDependent() {
    return false;
  }
}
