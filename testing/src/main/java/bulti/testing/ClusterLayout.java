package bulti.testing;

import java.util.HashMap;
import java.util.Map;

/**
 * What an {@link EmbeddedCluster} looks like.
 *
 * @param distinctHosts whether the nodes are called 127.0.0.2, 127.0.0.3 and so on, which takes a
 *     system that routes all of 127.0.0.0/8 to loopback, as Linux does
 * @param highlyAvailable whether there is a standby NameNode and the ResourceManager can restart
 * @param properties Hadoop properties for servers and clients alike
 */
public record ClusterLayout(
    int nodes, boolean distinctHosts, boolean highlyAvailable, Map<String, String> properties) {
  public static final ClusterLayout TWO_NODES = new ClusterLayout(2, false, false, Map.of());

  public ClusterLayout {
    properties = Map.copyOf(properties);
  }

  public ClusterLayout withNodes(int count) {
    return new ClusterLayout(count, distinctHosts, highlyAvailable, properties);
  }

  public ClusterLayout withDistinctHosts() {
    return new ClusterLayout(nodes, true, highlyAvailable, properties);
  }

  public ClusterLayout withHighAvailability() {
    return new ClusterLayout(nodes, distinctHosts, true, properties);
  }

  public ClusterLayout with(String key, String value) {
    Map<String, String> more = new HashMap<>(properties);
    more.put(key, value);
    return new ClusterLayout(nodes, distinctHosts, highlyAvailable, more);
  }

  /** The name of the host on which this node's DataNode and NodeManager run. */
  public String host(int node) {
    return distinctHosts ? "127.0.0." + (node + 2) : "localhost";
  }
}
