package bulti.driver.scheduler;

import bulti.driver.event.Locality;
import bulti.driver.stage.SplitTable;
import bulti.driver.stage.StageShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Where a task's input is. Of several inputs, the places that hold the most of them count. */
final class PreferredLocations implements StageShape.Visitor {
  private final CacheMap cache;
  private List<ExecutorState> holders = new ArrayList<>();
  private List<String> hosts = new ArrayList<>();
  private @Nullable SplitTable table;
  private int inputs;

  private PreferredLocations(CacheMap cache) {
    this.cache = cache;
  }

  static PreferredLocations of(TaskSet tasks, int index, CacheMap cache) {
    PreferredLocations places = new PreferredLocations(cache);
    tasks.spec.shape().walk(tasks.stage.partition(index), places);
    if (places.inputs > 1) {
      places.holders = commonest(places.holders);
      places.hosts = commonest(places.hosts);
    }
    return places;
  }

  /** The executors that have it cached. */
  List<ExecutorState> holders() {
    return holders;
  }

  /** The hosts that hold its splits, which matter only if nothing is cached. */
  List<String> hosts() {
    return hosts;
  }

  @Nullable String rackOf(String host) {
    return table == null ? null : table.rackOf(host);
  }

  Locality localityOn(ExecutorState worker) {
    if (holders.contains(worker)) {
      return Locality.PROCESS_LOCAL;
    }
    boolean sameRack = false;
    for (ExecutorState holder : holders) {
      if (holder.host.equals(worker.host)) {
        return Locality.NODE_LOCAL;
      }
      sameRack |= worker.rack != null && worker.rack.equals(holder.rack);
    }
    for (String host : holders.isEmpty() ? hosts : List.<String>of()) {
      if (host.equals(worker.host)) {
        return Locality.NODE_LOCAL;
      }
      sameRack |= worker.rack != null && worker.rack.equals(rackOf(host));
    }
    if (holders.isEmpty() && hosts.isEmpty()) {
      return Locality.NO_PREF;
    }
    return sameRack ? Locality.RACK_LOCAL : Locality.ANY;
  }

  @Override
  public boolean isCached(int dataset, int partition) {
    List<ExecutorState> copies = cache.copies(dataset, partition);
    holders.addAll(copies);
    inputs += copies.isEmpty() ? 0 : 1;
    return !copies.isEmpty();
  }

  @Override
  public void split(int dataset, int partition, SplitTable splits) {
    inputs++;
    if (hosts.addAll(splits.hosts(partition))) {
      table = splits;
    }
  }

  private static <T> List<T> commonest(List<T> places) {
    if (places.size() < 2) {
      return places;
    }
    Map<T, Integer> counts = new LinkedHashMap<>();
    for (T place : places) {
      counts.merge(place, 1, Integer::sum);
    }
    int most = Collections.max(counts.values());
    counts.values().removeIf(count -> count < most);
    return new ArrayList<>(counts.keySet());
  }
}
