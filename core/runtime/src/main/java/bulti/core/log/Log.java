package bulti.core.log;

import org.apache.logging.log4j.core.config.Configurator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A logger that starts the logging system when it first writes. Starting Log4j takes longer than a
 * small job does, so the normal path of a local job writes nothing.
 */
public final class Log {
  private final Class<?> owner;

  private Log(Class<?> owner) {
    this.owner = owner;
  }

  public static Log of(Class<?> owner) {
    return new Log(owner);
  }

  /** Sets the root logger's level by name, at once or else when the logging system starts. */
  public static void setRootLevel(String level) {
    if (LogConfiguration.hasStarted() || LogConfiguration.isGiven()) {
      Configurator.setLevel("", level);
    } else {
      System.setProperty("bulti.log.level", level);
    }
  }

  /** Sets one logger's level by name, unless the user has configured Log4j. It starts Log4j. */
  public static void setDefaultLevel(String logger, String level) {
    if (!LogConfiguration.isGiven()) {
      Configurator.setLevel(logger, level);
    }
  }

  public void info(String message) {
    logger().info(message);
  }

  public void warn(String message) {
    logger().warn(message);
  }

  public void warn(String message, Throwable cause) {
    logger().warn(message, cause);
  }

  public void error(String message, Throwable cause) {
    logger().error(message, cause);
  }

  private Logger logger() {
    return LoggerFactory.getLogger(owner);
  }
}
