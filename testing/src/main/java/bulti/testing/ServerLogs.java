package bulti.testing;

import bulti.core.log.Log;
import java.util.List;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The embedded servers log warnings and errors as a matter of course, above all as they stop. */
final class ServerLogs {
  private static final List<String> LOGGERS =
      List.of(
          "BlockStateChange",
          "SecurityLogger",
          "org.apache.hadoop.fs.CachingGetSpaceUsed",
          "org.apache.hadoop.hdfs.server",
          "org.apache.hadoop.metrics2",
          "org.apache.hadoop.security.authentication.server",
          "org.apache.hadoop.security.token.delegation",
          "org.apache.hadoop.yarn.event",
          "org.apache.hadoop.yarn.server",
          "org.eclipse.jetty");

  /** The JDK forgets the level of a logger that nobody holds. */
  private static final List<Logger> WEB_FRAMEWORKS =
      List.of(Logger.getLogger("com.google.inject"), Logger.getLogger("org.glassfish"));

  private ServerLogs() {}

  static void quiet() {
    String level = System.getenv().getOrDefault("BULTI_CLUSTER_LOG_LEVEL", "fatal");
    LOGGERS.forEach(logger -> Log.setDefaultLevel(logger, level));
    WEB_FRAMEWORKS.forEach(logger -> logger.setLevel(Level.SEVERE));
  }
}
