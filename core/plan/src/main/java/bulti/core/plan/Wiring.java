package bulti.core.plan;

import java.util.ArrayList;
import java.util.List;

/** Works out a dataset's routes on the driver, when its parents' partitions are first needed. */
@FunctionalInterface
public interface Wiring {
  /** Partition for partition, from parents with equal numbers of partitions. */
  Wiring ALIGNED =
      parents -> {
        int partitions = parents.get(0).partitions();
        List<Integer> all = new ArrayList<>();
        for (PlanNode parent : parents) {
          if (parent.partitions() != partitions) {
            throw new IllegalArgumentException(
                "Can't zip RDDs with unequal numbers of partitions: "
                    + parents.stream().map(PlanNode::partitions).toList());
          }
          all.add(all.size());
        }
        return new Routes.Aligned(partitions, all);
      };

  Routes resolve(List<PlanNode> parents);

  /** What each partition's task is given beside its inputs, if anything. Asked after the routes. */
  default List<? extends Split> splits() {
    return List.of();
  }
}
