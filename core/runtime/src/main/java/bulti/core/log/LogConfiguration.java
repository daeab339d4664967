package bulti.core.log;

import java.util.List;
import org.slf4j.event.Level;

/** What can be known of Log4j's configuration without starting it. */
final class LogConfiguration {
  private static final List<String> PROPERTIES =
      List.of("log4j2.configurationFile", "log4j.configurationFile", "log4j.configuration");
  private static final List<String> FILES =
      List.of(
          "log4j2-test.properties",
          "log4j2-test.xml",
          "log4j2.properties",
          "log4j2.yaml",
          "log4j2.yml",
          "log4j2.json",
          "log4j2.xml");

  // These two repeat the levels in defaults.properties.
  private static final List<String> ERRORS_ONLY =
      List.of(
          "org.apache.hadoop.util.NativeCodeLoader",
          "org.apache.hadoop.hdfs.shortcircuit.DomainSocketFactory",
          "org.eclipse.aether.transport.apache.ApacheTransporter");
  private static final List<String> LIBRARIES =
      List.of(
          "org.apache.hadoop.",
          "org.apache.commons.",
          "org.apache.http.",
          "io.netty.",
          "org.eclipse.aether.");

  private static volatile boolean started;

  private LogConfiguration() {}

  /** Whether the user has configured Log4j in one of the places where it looks. */
  static boolean isGiven() {
    for (String property : PROPERTIES) {
      if (System.getProperty(property) != null) {
        return true;
      }
    }
    ClassLoader loader = Thread.currentThread().getContextClassLoader();
    for (String file : FILES) {
      if ((loader != null ? loader : LogConfiguration.class.getClassLoader()).getResource(file)
          != null) {
        return true;
      }
    }
    return System.getenv("LOG4J_CONFIGURATION_FILE") != null;
  }

  /** The lowest level that the default configuration writes for this logger. */
  static Level defaultLevel(String logger) {
    if (ERRORS_ONLY.contains(logger)) {
      return Level.ERROR;
    }
    for (String library : LIBRARIES) {
      if (logger.startsWith(library)) {
        return Level.WARN;
      }
    }
    return Level.INFO;
  }

  /** From then on a program may have changed any level. */
  static boolean hasStarted() {
    return started;
  }

  static void markStarted() {
    started = true;
  }
}
