package bulti.driver.stage;

import bulti.core.message.BlockId;
import bulti.core.plan.Routes;
import bulti.core.plan.StagePlan;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What each partition of a stage reads: cached partitions, splits and shuffles. It holds no code.
 */
public final class StageShape {
  private final List<Node> nodes;
  private final List<Integer> shuffles;
  private final Set<Integer> cached = new LinkedHashSet<>();

  /** For each node, the first one at or below it that does more than pass a partition on. */
  private final int[] shortcuts;

  private final boolean hasSplits;
  private final boolean hasSharedNodes;

  /**
   * One dataset.
   *
   * @param parents their indexes among the nodes, or {@link StagePlan#SHUFFLED}
   * @param shuffles the stages that write the shuffles it reads
   */
  public record Node(
      int dataset,
      Routes routes,
      List<Integer> parents,
      List<Integer> shuffles,
      boolean cached,
      @Nullable SplitTable splits) {}

  /** Is told what one partition reads. */
  public interface Visitor {
    /** Whether the partition is at hand, so that what it is made from does not matter. */
    default boolean isCached(int dataset, int partition) {
      return false;
    }

    default void split(int dataset, int partition, SplitTable splits) {}

    default void shuffle(int stage) {}
  }

  /** The stage's last dataset comes first. */
  public StageShape(List<Node> nodes) {
    this.nodes = nodes;
    Set<Integer> read = new LinkedHashSet<>();
    int edges = 0;
    boolean splits = false;
    for (Node node : nodes) {
      read.addAll(node.shuffles);
      edges += node.parents.size() - node.shuffles.size();
      splits |= node.splits != null;
      if (node.cached) {
        cached.add(node.dataset);
      }
    }
    shuffles = List.copyOf(read);
    hasSplits = splits;
    hasSharedNodes = edges >= nodes.size();
    shortcuts = new int[nodes.size()];
    for (int index = nodes.size() - 1; index >= 0; index--) {
      int parent = onlyParent(nodes.get(index));
      shortcuts[index] = parent > index ? shortcuts[parent] : index;
    }
  }

  /** The stages whose shuffles this one reads. */
  public List<Integer> shuffles() {
    return shuffles;
  }

  /** The datasets whose partitions are kept once computed. */
  public Set<Integer> cachedDatasets() {
    return Collections.unmodifiableSet(cached);
  }

  /** Visits the partition's inputs, earlier parents first. */
  public void walk(int partition, Visitor visitor) {
    Set<Long> seen = hasSharedNodes ? new HashSet<>() : null;
    long[] open = {place(0, partition), 0};
    int size = 1;
    while (size > 0) {
      long place = open[--size];
      Node node = nodes.get((int) (place >>> 32));
      int part = (int) place;
      if ((seen != null && !seen.add(place))
          || (node.cached && visitor.isCached(node.dataset, part))) {
        continue;
      }
      if (node.splits != null) {
        visitor.split(node.dataset, part, node.splits);
      }
      for (int index = 0; index < node.shuffles.size(); index++) {
        visitor.shuffle(node.shuffles.get(index));
      }
      List<Routes.Slice> inputs = node.routes.inputs(part);
      if (size + inputs.size() > open.length) {
        open = Arrays.copyOf(open, 2 * (size + inputs.size()));
      }
      for (int index = inputs.size() - 1; index >= 0; index--) {
        Routes.Slice input = inputs.get(index);
        open[size++] = place(node.parents.get(input.parent()), input.partition());
      }
    }
  }

  /** Every split that the partition may read, should nothing turn out to be cached. */
  public Map<BlockId, byte[]> splitsOf(int partition) {
    if (!hasSplits) {
      return Map.of();
    }
    Map<BlockId, byte[]> found = new HashMap<>();
    walk(
        partition,
        new Visitor() {
          @Override
          public void split(int dataset, int part, SplitTable splits) {
            found.put(new BlockId(dataset, part), splits.serialized(part));
          }
        });
    return found;
  }

  /** Whether the partition is made from this stage's shuffle, through a cache or not. */
  public boolean reads(int partition, int shuffle) {
    boolean[] found = {false};
    walk(
        partition,
        new Visitor() {
          @Override
          public void shuffle(int stage) {
            found[0] |= stage == shuffle;
          }
        });
    return found[0];
  }

  /** The cached datasets that are made from this stage's shuffle. */
  public List<Integer> cachedFrom(int shuffle) {
    Map<Integer, List<Integer>> children = new HashMap<>();
    Deque<Integer> open = new ArrayDeque<>();
    for (int index = 0; index < nodes.size(); index++) {
      for (int parent : nodes.get(index).parents) {
        children.computeIfAbsent(parent, ignored -> new ArrayList<>()).add(index);
      }
      if (nodes.get(index).shuffles.contains(shuffle)) {
        open.add(index);
      }
    }
    Set<Integer> seen = new HashSet<>();
    List<Integer> datasets = new ArrayList<>();
    while (!open.isEmpty()) {
      int index = open.remove();
      if (seen.add(index)) {
        open.addAll(children.getOrDefault(index, List.of()));
        if (nodes.get(index).cached) {
          datasets.add(nodes.get(index).dataset);
        }
      }
    }
    return datasets;
  }

  private long place(int node, int partition) {
    return (long) shortcuts[node] << 32 | partition;
  }

  private static int onlyParent(Node node) {
    return !node.cached
            && node.splits == null
            && node.parents.size() == 1
            && node.routes instanceof Routes.Aligned aligned
            && aligned.parents().size() == 1
        ? node.parents.get(0)
        : -1;
  }
}
