package bulti.driver.operator;

import bulti.core.closure.Closures;
import bulti.core.plan.Dataset;
import bulti.core.plan.Operator;
import bulti.core.plan.Source;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** Computes a dataset from a small part of its input, where the program cannot tell. */
final class Excerpts {
  private Excerpts() {}

  /**
   * The records that come of about {@code places} places in the input, in the dataset's partitions.
   * Null unless the input has such {@linkplain Source#excerpts excerpts}, and only functions
   * without state or accumulators lie between, none of which makes several records or fills a
   * cache.
   */
  static @Nullable Dataset of(Call call, Dataset dataset, long places) {
    Deque<Operator.PerRecord> steps = new ArrayDeque<>();
    Dataset input = dataset;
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
    Dataset read = call.read(source);
    Dataset excerpts = read;
    boolean filters = false;
    for (Operator.PerRecord step : steps) {
      excerpts = call.perRecord(excerpts, step.step(), step.function().original());
      filters |= step.step() == Operator.Step.FILTER;
    }
    // What a stricter filter keeps may all come from a few of the places.
    return filters && 2 * Actions.count(call, excerpts) < Actions.count(call, read)
        ? null
        : excerpts;
  }

  private static boolean isPlain(Operator.PerRecord step) {
    return step.step() != Operator.Step.FLAT_MAP
        && step.step() != Operator.Step.FLAT_MAP_VALUES
        && Closures.isImmutable(step.function().original());
  }
}
