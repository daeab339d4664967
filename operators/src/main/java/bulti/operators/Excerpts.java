package bulti.operators;

import bulti.core.closure.Closures;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * A dataset computed from a small part of its input, where the program cannot tell.
 *
 * @param unfiltered that part of the input, if a filter lies between
 */
record Excerpts(PlanNode records, @Nullable PlanNode unfiltered) {

  /**
   * The records that come of about {@code places} places in the input, in the dataset's partitions.
   * Null unless the input has such {@linkplain Source#excerpts excerpts}, and only functions
   * without state or accumulators lie between, none of which makes several records or fills a
   * cache.
   */
  static @Nullable Excerpts of(ApiCall call, PlanNode dataset, long places) {
    Deque<Operator.PerRecord> steps = new ArrayDeque<>();
    PlanNode input = dataset;
    while (!input.storage().keeps()
        && input.operator() instanceof Operator.PerRecord step
        && isPlain(step)) {
      steps.push(step);
      input = input.parents().get(0);
    }
    Source source =
        !input.storage().keeps() && input.operator() instanceof Operator.Read read
            ? read.source().excerpts(input.splits(), places)
            : null;
    if (source == null) {
      return null;
    }
    PlanNode read = call.read(source);
    PlanNode excerpts = read;
    boolean filters = false;
    for (Operator.PerRecord step : steps) {
      excerpts = call.perRecord(excerpts, step.step(), step.function().original());
      filters |= step.step() == Operator.Step.FILTER;
    }
    return new Excerpts(excerpts, filters ? read : null);
  }

  /**
   * Whether so many records are half of those read. Fewer may all come from a few of the places.
   */
  boolean areSpread(ApiCall call, long count) {
    return unfiltered == null || 2 * count >= Actions.count(call, unfiltered);
  }

  private static boolean isPlain(Operator.PerRecord step) {
    return step.step() != Operator.Step.FLAT_MAP
        && step.step() != Operator.Step.FLAT_MAP_VALUES
        && Closures.isImmutable(step.function().original());
  }
}
