package bulti.appmaster.containers;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NetworkTopology;
import org.apache.hadoop.net.Node;
import org.apache.hadoop.yarn.util.RackResolver;

/** The cluster's racks, by Hadoop's topology mapping. */
public final class Racks {
  private Racks() {}

  /**
   * The racks of those hosts that the cluster has been told of. They are asked for together, since
   * each question may start a script.
   */
  public static Map<String, String> of(Configuration configuration, Set<String> hosts) {
    Map<String, String> racks = new HashMap<>();
    for (Node node : RackResolver.resolve(configuration, List.copyOf(hosts))) {
      if (!node.getNetworkLocation().equals(NetworkTopology.DEFAULT_RACK)) {
        racks.put(node.getName(), node.getNetworkLocation());
      }
    }
    return racks;
  }
}
