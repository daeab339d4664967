package bulti.appmaster.containers;

import static org.apache.hadoop.yarn.conf.YarnConfiguration.CLIENT_FAILOVER_MAX_ATTEMPTS;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_BASE_MS;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.CLIENT_FAILOVER_SLEEPTIME_MAX_MS;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.DEFAULT_RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS;
import static org.apache.hadoop.yarn.conf.YarnConfiguration.RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS;

import org.apache.hadoop.conf.Configuration;

/**
 * How a client looks for the active one among several ResourceManagers. Left to itself, Hadoop's
 * sleeps 15 to 45 s before it tries the third, or the first again.
 */
public final class ResourceManagerFailover {
  private static final long PAUSE_MILLIS = 500;

  private ResourceManagerFailover() {}

  /** Shortens the pauses unless the site has chosen them, and keeps the time until it gives up. */
  public static void quicken(Configuration configuration) {
    long usual =
        configuration.getLong(
            RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS,
            DEFAULT_RESOURCEMANAGER_CONNECT_RETRY_INTERVAL_MS);
    if (usual <= PAUSE_MILLIS
        || configuration.get(CLIENT_FAILOVER_SLEEPTIME_BASE_MS) != null
        || configuration.get(CLIENT_FAILOVER_SLEEPTIME_MAX_MS) != null) {
      return;
    }
    // Hadoop divides its longest wait by the first pause, so pauses that grew would prolong it.
    configuration.setLong(CLIENT_FAILOVER_SLEEPTIME_BASE_MS, PAUSE_MILLIS);
    configuration.setLong(CLIENT_FAILOVER_SLEEPTIME_MAX_MS, PAUSE_MILLIS);
    int attempts = configuration.getInt(CLIENT_FAILOVER_MAX_ATTEMPTS, -1);
    if (attempts > 0) {
      configuration.setLong(
          CLIENT_FAILOVER_MAX_ATTEMPTS,
          Math.min(Integer.MAX_VALUE, attempts * usual / PAUSE_MILLIS));
    }
  }
}
