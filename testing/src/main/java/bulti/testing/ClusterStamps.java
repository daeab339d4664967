package bulti.testing;

import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.hadoop.yarn.server.resourcemanager.ResourceManager;

/**
 * Hadoop keeps a ResourceManager's start time in a static field, and NodeManagers refuse containers
 * that bear another. So a cluster that ends hands the field back to the one that started before.
 */
final class ClusterStamps extends ResourceManager {
  private static final Map<EmbeddedYarn, Long> RUNNING = new LinkedHashMap<>();

  private ClusterStamps() {}

  static synchronized void started(EmbeddedYarn cluster) {
    RUNNING.remove(cluster);
    RUNNING.put(cluster, getClusterTimeStamp());
  }

  static synchronized void stopped(EmbeddedYarn cluster) {
    RUNNING.remove(cluster);
    RUNNING.values().stream()
        .reduce((earlier, later) -> later)
        .ifPresent(stamp -> setClusterTimeStamp(stamp));
  }
}
