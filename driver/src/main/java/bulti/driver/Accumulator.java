package bulti.driver;

import bulti.core.task.AccumulatorUpdate;
import org.jspecify.annotations.Nullable;

/** The driver's side of an accumulator. No two calls overlap. */
public interface Accumulator {
  /** Only named accumulators appear in events. */
  @Nullable String name();

  /** Adds what one task counted to the driver's value. */
  void merge(AccumulatorUpdate update);

  /** The sum of two updates, for a stage's total. It may change and return the first. */
  AccumulatorUpdate combine(AccumulatorUpdate first, AccumulatorUpdate second);

  /** The driver's value. */
  @Nullable Object value();

  /** An update's value, as the program would read it. */
  @Nullable Object valueOf(AccumulatorUpdate update);
}
