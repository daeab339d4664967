package bulti.driver;

import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A job that sends the driver what a function makes of some partitions of a dataset.
 *
 * @param earlier the previous job of the same action, such as {@code take}, whose results the
 *     caller holds. This job fails rather than give results that do not fit with those.
 */
public record JobRequest(
    PlanNode dataset,
    List<Integer> partitions,
    PartitionFunction function,
    JobOrigin origin,
    @Nullable Job earlier) {
  /** A job on every partition. */
  public static JobRequest of(PlanNode dataset, PartitionFunction function, JobOrigin origin) {
    return new JobRequest(dataset, all(dataset), function, origin, null);
  }

  static List<Integer> all(PlanNode dataset) {
    Integer[] partitions = new Integer[dataset.partitions()];
    for (int partition = 0; partition < partitions.length; partition++) {
      partitions[partition] = partition;
    }
    return Arrays.asList(partitions);
  }
}
