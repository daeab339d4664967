package bulti.operators;

import bulti.core.closure.Determinism;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the first records of a sort without the sort, where the program cannot tell. */
final class SortedPrefix {
  /** Every partition sends the driver this many records at most. */
  private static final int MOST_RECORDS = 1000;

  private SortedPrefix() {}

  /**
   * The first {@code count} records, or null unless the dataset is a whole sort that nothing keeps
   * and no job has run. Its input must be free to be computed again, as a later action would.
   */
  static @Nullable List<@Nullable Object> take(ApiCall call, PlanNode dataset, int count) {
    boolean valuesOnly =
        dataset.operator() instanceof Operator.PerRecord step
            && step.function().original() == Pairs.Value.FUNCTION;
    PlanNode sort = valuesOnly ? dataset.parents().get(0) : dataset;
    if (count < 1
        || count > MOST_RECORDS
        || !(sort.operator() instanceof Operator.ByKey byKey)
        || !(byKey.arrangement().original() instanceof Arrangement.Sorted sorted)
        || !(sort.partitioning() instanceof RangePartitioning ranges)
        || !ranges.bounds().follows(sorted.order(), sorted.ascending())
        || sort.isPlanned()
        || isKept(call, dataset)
        || isKept(call, sort)
        || !isFreeToRepeat(sort.parents().get(0))) {
      return null;
    }
    Comparator<@Nullable Object> keys = Functions.ordering(sorted.order());
    List<@Nullable Object> first =
        TopK.take(call, sort.parents().get(0), count, new ByKeys(keys), !sorted.ascending());
    if (valuesOnly) {
      first.replaceAll(Pairs::value);
    }
    return first;
  }

  private static boolean isKept(ApiCall call, PlanNode dataset) {
    return dataset.storage().keeps() || call.engine().checkpoints().isMarked(dataset);
  }

  /**
   * Whether only deterministic functions lie between it and a cache, a source or a reduction. A
   * sort by random keys needs its shuffle, so that later actions find the same order.
   */
  private static boolean isFreeToRepeat(PlanNode pairs) {
    PlanNode input = pairs;
    while (!input.storage().keeps()
        && input.operator() instanceof Operator.PerRecord step
        && Determinism.appearsIn(step.function().original())) {
      input = input.parents().get(0);
    }
    return input.storage().keeps()
        || input.operator() instanceof Operator.Read
        || (input.operator() instanceof Operator.ByKey byKey
            && input.isShuffled(0)
            && byKey.arrangement().original() instanceof Arrangement.Combined combined
            && combined.create() == null
            && Determinism.appearsIn(combined.add()));
  }

  private record ByKeys(Comparator<@Nullable Object> keys)
      implements Comparator<@Nullable Object>, Serializable {
    @Override
    public int compare(@Nullable Object first, @Nullable Object second) {
      return keys.compare(Pairs.key(first), Pairs.key(second));
    }
  }
}
