package bulti.operators;

import bulti.core.function.Unary;
import bulti.core.group.Group;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Treats datasets as sets or multisets, in which records match as keys do. */
public final class SetOperations {
  private static final Arrangement.Grouped ONLY_LEFT = new Arrangement.Grouped(0b01, 0b10);

  private SetOperations() {}

  /** Needs no shuffle where the dataset is partitioned by key into that many partitions. */
  public static PlanNode distinct(ApiCall call, PlanNode records, int partitions) {
    Arguments.require(partitions >= 0, "The number of partitions cannot be negative", partitions);
    Partitioning own = records.partitioning();
    if (own != null && partitions == records.partitions()) {
      PlanNode counted = counted(call, records, new Partitionings.ByPairKey(own));
      return call.placedAs(Pairs.keys(call, counted), own);
    }
    return Pairs.keys(call, counted(call, records, call.adapter().hashPartitioning(partitions)));
  }

  /** The records that both hold, each once. */
  public static PlanNode intersection(ApiCall call, PlanNode left, PlanNode right) {
    return intersection(call, left, right, null);
  }

  /** As the other, shuffling by {@code asked} unless that is null. */
  public static PlanNode intersection(
      ApiCall call, PlanNode left, PlanNode right, @Nullable Partitioning asked) {
    PlanNode leftKeys = Pairs.asKeys(call, left);
    PlanNode rightKeys = Pairs.asKeys(call, right);
    Partitioning partitioning =
        asked == null ? Partitionings.choose(call, leftKeys, rightKeys) : asked;
    PlanNode lefts = Aggregations.sum(call, leftKeys, partitioning);
    PlanNode rights = Aggregations.sum(call, rightKeys, partitioning);
    return Pairs.keys(call, Joins.inner(call, lefts, rights, partitioning));
  }

  /** The records on the left, repeats included, that are not on the right. */
  public static PlanNode subtract(ApiCall call, PlanNode left, PlanNode right, Partitioning asked) {
    Partitioning partitioning =
        asked.equals(left.partitioning()) ? new Partitionings.ByPairKey(asked) : asked;
    PlanNode lefts = asKeys(call, left, partitioning);
    PlanNode rights = asKeys(call, right, partitioning);
    return Pairs.keys(
        call, Joins.eachKey(call, lefts, rights, partitioning, ONLY_LEFT, Unmatched.FUNCTION));
  }

  /** The pairs on the left whose keys are not on the right. */
  public static PlanNode subtractByKey(
      ApiCall call, PlanNode left, PlanNode right, Partitioning partitioning) {
    PlanNode rights = Pairs.withoutValues(call, right);
    return Joins.eachKey(call, left, rights, partitioning, ONLY_LEFT, Unmatched.FUNCTION);
  }

  /** Each distinct record with its count. Repeats are dropped before the shuffle. */
  private static PlanNode counted(ApiCall call, PlanNode records, Partitioning partitioning) {
    return Aggregations.sum(call, asKeys(call, records, partitioning), partitioning);
  }

  private static PlanNode asKeys(ApiCall call, PlanNode records, Partitioning partitioning) {
    PlanNode keys = Pairs.asKeys(call, records);
    boolean placed =
        partitioning instanceof Partitionings.ByPairKey byKey
            && byKey.pairs().equals(records.partitioning());
    return placed ? call.placedAs(keys, partitioning) : keys;
  }

  private enum Unmatched implements Unary<Object[], Iterator<?>> {
    FUNCTION;

    @Override
    public Iterator<?> call(Object[] groups) {
      return ((Group) groups[0]).onlyPass();
    }
  }
}
