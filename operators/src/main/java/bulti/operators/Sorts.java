package bulti.operators;

import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders pairs by key. A null comparator stands for the keys' natural order. */
public final class Sorts {
  private Sorts() {}

  /** Sorts the whole dataset. Runs a job at once, which samples the keys to find the ranges. */
  public static PlanNode byKey(
      ApiCall call,
      PlanNode pairs,
      int partitions,
      @Nullable Comparator<?> order,
      boolean ascending) {
    RangeBounds bounds = RangeBounds.sample(call, pairs, partitions, order, ascending, 1);
    return withinPartitions(
        call, pairs, call.adapter().rangePartitioning(bounds), order, ascending);
  }

  /** As {@link #byKey}, for records whose keys a function makes. */
  public static PlanNode by(
      ApiCall call,
      PlanNode records,
      Unary<?, ?> key,
      int partitions,
      @Nullable Comparator<?> order,
      boolean ascending) {
    PlanNode pairs = call.perRecord(records, Operator.Step.KEY_BY, call.checked(key));
    return Pairs.values(call, byKey(call, pairs, partitions, order, ascending));
  }

  /** Sorts inside the shuffle. With a partitioning by ranges, the whole dataset is in order. */
  public static PlanNode withinPartitions(
      ApiCall call,
      PlanNode pairs,
      Partitioning partitioning,
      @Nullable Comparator<?> order,
      boolean ascending) {
    // The JDK's natural orders are recognized, so that strings and numbers sort undecoded.
    Arrangement sorted =
        Comparator.reverseOrder().equals(order)
            ? new Arrangement.Sorted(null, !ascending)
            : new Arrangement.Sorted(checked(call, order), ascending);
    return call.byKey(pairs, partitioning, sorted);
  }

  /**
   * The pairs whose keys lie between two bounds, both included. Of a dataset that is partitioned by
   * ranges, other partitions are not read.
   */
  public static PlanNode between(
      ApiCall call,
      PlanNode pairs,
      @Nullable Comparator<?> order,
      @Nullable Object lower,
      @Nullable Object upper) {
    Comparator<?> given = checked(call, order);
    RangeBounds ranges =
        pairs.partitioning() instanceof RangePartitioning sorted ? sorted.bounds() : null;
    PlanNode candidates = pairs;
    if (ranges != null && ranges.follows(given)) {
      int one = ranges.partitionOf(lower);
      int other = ranges.partitionOf(upper);
      Routes span = new Span(Math.min(one, other), Math.abs(one - other) + 1);
      candidates = call.wired(List.of(pairs), parents -> span, Concatenation.FUNCTION, null);
    }
    Comparator<@Nullable Object> keys = Functions.ordering(given);
    ShippedValue from = ShippedValue.of(call, lower);
    ShippedValue to = ShippedValue.of(call, upper);
    return call.perPartition(
        candidates,
        true,
        (partition, inputs, scope) -> {
          Object least = from.copy();
          Object most = to.copy();
          return new RepeatingIterator(
              inputs.open(0),
              pair -> {
                Object key = Pairs.key(pair);
                return keys.compare(key, least) >= 0 && keys.compare(key, most) <= 0 ? 1 : 0;
              });
        });
  }

  /** The comparator, known to be serializable, or null if it is the natural order. */
  static @Nullable Comparator<?> checked(ApiCall call, @Nullable Comparator<?> order) {
    return order == null || Comparator.naturalOrder().equals(order) ? null : call.checked(order);
  }

  private record Span(int first, int partitions) implements Routes {
    @Override
    public List<Slice> inputs(int partition) {
      return List.of(new Slice(0, first + partition));
    }
  }
}
