package bulti.operators;

import bulti.core.bytes.Codec;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the first records of an order without sorting the dataset. */
public final class TopK {
  private TopK() {}

  /**
   * The {@code count} least records, or greatest, best first.
   *
   * @param order null for the natural one
   */
  public static List<@Nullable Object> take(
      ApiCall call, PlanNode dataset, int count, @Nullable Comparator<?> order, boolean greatest) {
    Arguments.require(count >= 0, "The number of elements cannot be negative", count);
    if (count == 0) {
      return new ArrayList<>();
    }
    Comparator<@Nullable Object> given = Functions.ordering(order);
    Comparator<@Nullable Object> bestFirst = greatest ? Collections.reverseOrder(given) : given;
    PartitionFunction choosing =
        (partition, inputs, scope) -> {
          Best best = new Best(count, bestFirst, scope.executor().codecs().newCodec());
          inputs.open(0).forEachRemaining(best);
          best.snapshots.finish();
          best.trim();
          return best.records.iterator();
        };
    List<@Nullable Object> candidates = new ArrayList<>();
    call.merge(
        dataset,
        choosing,
        candidate -> {
          candidates.add(candidate);
          if (candidates.size() >= 2L * count) {
            keepFirst(candidates, count, bestFirst);
          }
        });
    keepFirst(candidates, count, bestFirst);
    return candidates;
  }

  private static void keepFirst(
      List<@Nullable Object> records, int count, Comparator<@Nullable Object> order) {
    records.sort(order);
    records.subList(Math.min(count, records.size()), records.size()).clear();
  }

  /**
   * Gathers twice what is wanted and then halves it. After that, one comparison drops most records.
   */
  private static final class Best implements Consumer<@Nullable Object> {
    final List<@Nullable Object> records = new ArrayList<>();
    private final int count;
    private final Comparator<@Nullable Object> order;
    final Snapshots snapshots;
    private boolean full;

    Best(int count, Comparator<@Nullable Object> order, Codec codec) {
      this.count = count;
      this.order = order;
      this.snapshots = new Snapshots(codec);
    }

    @Override
    public void accept(@Nullable Object record) {
      if (full && order.compare(record, records.get(count - 1)) >= 0) {
        return;
      }
      records.add(snapshots.take(record));
      if (records.size() >= 2L * count) {
        trim();
      }
    }

    void trim() {
      keepFirst(records, count, order);
      full = records.size() == count;
    }
  }
}
