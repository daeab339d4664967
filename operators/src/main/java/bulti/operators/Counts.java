package bulti.operators;

import bulti.core.function.Countable;
import bulti.core.plan.PartitionFunction;
import bulti.core.task.TaskScope;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts a partition's records. */
enum Counts implements PartitionFunction {
  FUNCTION;

  @Override
  public Iterator<Long> apply(int partition, Inputs inputs, TaskScope scope) {
    return List.of(Countable.count(inputs.open(0))).iterator();
  }

  /** The counts that a job with this function returned. */
  static long[] of(List<List<@Nullable Object>> results) {
    long[] counts = new long[results.size()];
    for (int index = 0; index < counts.length; index++) {
      counts[index] = (Long) Objects.requireNonNull(results.get(index).get(0));
    }
    return counts;
  }
}
