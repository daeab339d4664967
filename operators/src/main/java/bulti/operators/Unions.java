package bulti.operators;

import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.Wiring;
import java.util.List;

/** Puts datasets end to end. */
public final class Unions {
  private Unions() {}

  /** Datasets that share a partitioning are joined partition by partition, and keep it. */
  public static PlanNode of(ApiCall call, List<PlanNode> datasets) {
    Arguments.require(!datasets.isEmpty(), "A union needs at least one RDD", "none");
    if (!keepsPartitioning(datasets)) {
      return endToEnd(call, datasets);
    }
    List<PlanNode> filled = filled(datasets);
    return call.wired(filled, Wiring.ALIGNED, Concatenation.FUNCTION, filled.get(0).partitioning());
  }

  /** Whether all that have partitions share a partitioning. */
  public static boolean keepsPartitioning(List<PlanNode> datasets) {
    if (datasets.stream().allMatch(dataset -> dataset.partitioning() == null)) {
      return false;
    }
    List<PlanNode> filled = filled(datasets);
    Partitioning shared = filled.isEmpty() ? null : filled.get(0).partitioning();
    return shared != null && filled.stream().allMatch(each -> shared.equals(each.partitioning()));
  }

  /** Every partition of each dataset in turn, however they are partitioned. */
  public static PlanNode endToEnd(ApiCall call, List<PlanNode> datasets) {
    return call.wired(datasets, EndToEnd::new, Concatenation.FUNCTION, null);
  }

  private static List<PlanNode> filled(List<PlanNode> datasets) {
    return datasets.stream().filter(each -> each.partitions() > 0).toList();
  }

  private static final class EndToEnd implements Routes {
    private static final long serialVersionUID = 1;

    /** For each parent, the number of the partition that follows its last. */
    private final int[] ends;

    EndToEnd(List<PlanNode> parents) {
      ends = parents.stream().mapToInt(PlanNode::partitions).toArray();
      for (int parent = 1; parent < ends.length; parent++) {
        ends[parent] = Math.addExact(ends[parent], ends[parent - 1]);
      }
    }

    @Override
    public int partitions() {
      return ends[ends.length - 1];
    }

    @Override
    public List<Slice> inputs(int partition) {
      int low = 0;
      int high = ends.length - 1;
      while (low < high) {
        int middle = (low + high) >>> 1;
        if (ends[middle] <= partition) {
          low = middle + 1;
        } else {
          high = middle;
        }
      }
      return List.of(new Slice(low, partition - (low == 0 ? 0 : ends[low - 1])));
    }
  }
}
