package bulti.operators;

import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.Wiring;
import bulti.driver.Engine;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Merges partitions without a shuffle, keeping together those that lie on one host. */
public final class Coalescing {
  private Coalescing() {}

  public static PlanNode of(ApiCall call, PlanNode parent, int partitions) {
    Arguments.requirePositivePartitions(partitions);
    Engine engine = call.engine();
    Wiring wiring =
        parents -> {
          PlanNode only = parents.get(0);
          boolean placeless = engine.isLocal() || partitions == 1;
          return group(
              only.partitions(),
              partitions,
              partition ->
                  placeless ? List.of() : engine.cacheManager().preferredHosts(only, partition));
        };
    return call.wired(List.of(parent), wiring, Concatenation.FUNCTION, null);
  }

  /**
   * Gives each partition to one of its hosts, lines the partitions up host by host, and cuts the
   * line into equal groups. With one host or none, that keeps their order.
   */
  static Routes group(int count, int wanted, IntFunction<List<String>> hosts) {
    int groups = Math.min(count, wanted);
    Map<String, List<Integer>> byHost = new LinkedHashMap<>();
    for (int partition = 0; partition < count; partition++) {
      List<String> candidates = groups == count ? List.of() : hosts.apply(partition);
      String host =
          candidates.stream()
              .min(Comparator.comparingInt(each -> burden(byHost.get(each), count / groups)))
              .orElse("");
      byHost.computeIfAbsent(host, unused -> new ArrayList<>()).add(partition);
    }
    int[] line = byHost.values().stream().flatMap(List::stream).mapToInt(each -> each).toArray();
    return new Groups(line, groups);
  }

  /** A host with a group half filled comes first, and then the one that has been given least. */
  private static int burden(@Nullable List<Integer> given, int groupSize) {
    int load = given == null ? 0 : given.size();
    return load % groupSize == 0 ? load : -1;
  }

  private static final class Groups implements Routes {
    private static final long serialVersionUID = 1;

    private final int[] line;
    private final int groups;

    Groups(int[] line, int groups) {
      this.line = line;
      this.groups = groups;
    }

    @Override
    public int partitions() {
      return groups;
    }

    @Override
    public List<Slice> inputs(int partition) {
      return Arrays.stream(line, start(partition), start(partition + 1))
          .sorted()
          .mapToObj(member -> new Slice(0, member))
          .toList();
    }

    private int start(int group) {
      return (int) ((long) group * line.length / groups);
    }
  }
}
