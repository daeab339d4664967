package bulti.core.plan;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The part of a plan that one stage runs, as a flat list.
 *
 * @param nodes the stage's last dataset first, then all that it reaches without a shuffle
 * @param repeated the id of a dataset that an earlier stage computed too, or {@link #NO_DATASET}
 */
public record StagePlan(List<Node> nodes, Terminal terminal, int repeated) implements Serializable {
  public static final int NO_DATASET = -1;

  /** Stands in {@link Node#parents} for a parent that is read through a shuffle. */
  public static final int SHUFFLED = -1;

  /**
   * One dataset.
   *
   * @param parents their indexes among the stage's nodes, or {@link #SHUFFLED}
   */
  public record Node(
      int dataset, Operator operator, Routes routes, List<Integer> parents, Storage storage)
      implements Serializable {}

  /** The stage that ends with {@code last}. */
  public static StagePlan of(PlanNode last, Terminal terminal) {
    List<PlanNode> datasets = new ArrayList<>(List.of(last));
    Map<Integer, Integer> indexes = new HashMap<>(Map.of(last.id(), 0));
    List<Node> nodes = new ArrayList<>();
    while (nodes.size() < datasets.size()) {
      PlanNode dataset = datasets.get(nodes.size());
      List<Integer> parents = new ArrayList<>();
      for (PlanNode parent : dataset.parents()) {
        if (dataset.isShuffled(parents.size())) {
          parents.add(SHUFFLED);
          continue;
        }
        if (indexes.putIfAbsent(parent.id(), datasets.size()) == null) {
          datasets.add(parent);
        }
        parents.add(Objects.requireNonNull(indexes.get(parent.id())));
      }
      nodes.add(
          new Node(dataset.id(), dataset.operator(), dataset.routes(), parents, dataset.storage()));
    }
    return new StagePlan(nodes, terminal, NO_DATASET);
  }

  public StagePlan repeating(int dataset) {
    return new StagePlan(nodes, terminal, dataset);
  }
}
