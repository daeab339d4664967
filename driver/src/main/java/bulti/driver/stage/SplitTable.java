package bulti.driver.stage;

import bulti.core.closure.Closures;
import bulti.core.plan.Split;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A source's splits as tasks carry them, with the places that hold their data. */
public final class SplitTable {
  private final List<byte[]> serialized;
  private final List<List<String>> hosts;
  private final Map<String, String> racks;

  private SplitTable(List<byte[]> serialized, List<List<String>> hosts, Map<String, String> racks) {
    this.serialized = serialized;
    this.hosts = hosts;
    this.racks = racks;
  }

  /** Serializes the splits and looks up all their hosts' racks in one call. */
  public static SplitTable of(List<? extends Split> splits, Racks lookup) throws IOException {
    List<byte[]> serialized = new ArrayList<>(splits.size());
    List<List<String>> hosts = new ArrayList<>(splits.size());
    Set<String> seen = new HashSet<>();
    for (Split split : splits) {
      serialized.add(Closures.serialize(split));
      List<String> holders = List.copyOf(split.hosts());
      hosts.add(holders);
      seen.addAll(holders);
    }
    return new SplitTable(serialized, hosts, lookup.racksOf(seen));
  }

  public byte[] serialized(int partition) {
    return serialized.get(partition);
  }

  public List<String> hosts(int partition) {
    return hosts.get(partition);
  }

  public @Nullable String rackOf(String host) {
    return racks.get(host);
  }

  /** Tells the racks of those hosts that have one. It may block. */
  @FunctionalInterface
  public interface Racks {
    Map<String, String> racksOf(Set<String> hosts);
  }
}
