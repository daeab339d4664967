package bulti.driver.operator;

import bulti.core.plan.Arrangement;
import bulti.core.plan.Dataset;
import bulti.core.plan.Partitioning;
import bulti.core.plan.Routes;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders pairs by key. A null comparator stands for the keys' natural order. */
public final class Sorts {
  private Sorts() {}

  /** Sorts inside the shuffle. With a partitioning by ranges, the whole dataset is in order. */
  public static Dataset withinPartitions(
      Call call,
      Dataset pairs,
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
   * The pairs whose keys lie between two bounds, both included.
   *
   * @param ranges how the dataset is partitioned, if by ranges; then other partitions are not read
   */
  public static Dataset between(
      Call call,
      Dataset pairs,
      @Nullable RangeBounds ranges,
      @Nullable Comparator<?> order,
      @Nullable Object lower,
      @Nullable Object upper) {
    Comparator<?> given = checked(call, order);
    Dataset candidates = pairs;
    if (ranges != null && ranges.follows(given)) {
      int one = ranges.partitionOf(lower);
      int other = ranges.partitionOf(upper);
      Routes span = new Span(Math.min(one, other), Math.abs(one - other) + 1);
      candidates = call.wired(List.of(pairs), parents -> span, Concatenation.FUNCTION, null);
    }
    Comparator<@Nullable Object> keys = Functions.ordering(given);
    Shipped from = Shipped.of(call, lower);
    Shipped to = Shipped.of(call, upper);
    return call.perPartition(
        candidates,
        true,
        (partition, inputs, scope) -> {
          Object least = from.copy();
          Object most = to.copy();
          return new Repeating(
              inputs.open(0),
              pair -> {
                Object key = Pairs.key(pair);
                return keys.compare(key, least) >= 0 && keys.compare(key, most) <= 0 ? 1 : 0;
              });
        });
  }

  /** The comparator, known to be serializable, or null if it is the natural order. */
  static @Nullable Comparator<?> checked(Call call, @Nullable Comparator<?> order) {
    return order == null || Comparator.naturalOrder().equals(order) ? null : call.checked(order);
  }

  private record Span(int first, int partitions) implements Routes {
    @Override
    public List<Slice> inputs(int partition) {
      return List.of(new Slice(0, first + partition));
    }
  }
}
