package bulti.appmaster.fleet;

import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.net.NetworkTopology;
import org.apache.hadoop.yarn.util.RackResolver;
import org.jspecify.annotations.Nullable;

/** The cluster's racks, by Hadoop's topology mapping. */
public final class Racks {
  private Racks() {}

  /** The host's rack, or null on a cluster that has not been told of its racks. */
  public static @Nullable String of(Configuration configuration, String host) {
    String rack = RackResolver.resolve(configuration, host).getNetworkLocation();
    return rack.equals(NetworkTopology.DEFAULT_RACK) ? null : rack;
  }
}
