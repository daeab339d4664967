package bulti.driver.operator;

import bulti.core.codec.Codec;
import bulti.core.function.PartitionFunction;
import bulti.core.plan.Dataset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Finds the first records of an order without sorting the dataset. */
public final class Tops {
  private Tops() {}

  /**
   * The {@code count} least records, or greatest, best first.
   *
   * @param order null for the natural one
   */
  public static List<@Nullable Object> take(
      Call call, Dataset dataset, int count, @Nullable Comparator<?> order, boolean greatest) {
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
          best.trim();
          return best.records.iterator();
        };
    List<@Nullable Object> candidates = Actions.flatten(call.run(dataset, choosing));
    candidates.sort(bestFirst);
    return new ArrayList<>(candidates.subList(0, Math.min(count, candidates.size())));
  }

  /**
   * Gathers twice what is wanted and then halves it. After that, one comparison drops most records.
   */
  private static final class Best implements Consumer<@Nullable Object> {
    final List<@Nullable Object> records = new ArrayList<>();
    private final int count;
    private final Comparator<@Nullable Object> order;
    private final Codec codec;
    private boolean full;

    Best(int count, Comparator<@Nullable Object> order, Codec codec) {
      this.count = count;
      this.order = order;
      this.codec = codec;
    }

    @Override
    public void accept(@Nullable Object record) {
      if (full && order.compare(record, records.get(count - 1)) >= 0) {
        return;
      }
      records.add(Copies.snapshot(record, codec));
      if (records.size() >= 2L * count) {
        trim();
      }
    }

    void trim() {
      records.sort(order);
      full = records.size() >= count;
      if (full) {
        records.subList(count, records.size()).clear();
      }
    }
  }
}
