package bulti.sql.execution;

import bulti.sql.term.Aggregator;
import bulti.sql.term.RowEvaluator;
import bulti.sql.value.KeyBytes;
import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Folds rows into an array of states: one for each aggregate, and then the values of the group's
 * keys, unless the shuffle's key is that value. It may leave some aggregates to another folding.
 */
final class Folding implements Serializable {
  private static final long serialVersionUID = 1;

  private final Aggregator[] aggregators;
  private final RowEvaluator[] inputs;
  private final int[] own;
  private final RowEvaluator[] carried;

  Folding(Aggregator[] aggregators, RowEvaluator[] inputs, int[] own, RowEvaluator[] carried) {
    this.aggregators = aggregators;
    this.inputs = inputs;
    this.own = own;
    this.carried = carried;
  }

  @Nullable Object[] empty() {
    return new Object[aggregators.length + carried.length];
  }

  @Nullable Object[] create(@Nullable Object[] row) {
    @Nullable Object[] states = empty();
    for (int i = 0; i < carried.length; i++) {
      states[aggregators.length + i] = KeyBytes.normalized(carried[i].evaluate(row));
    }
    return add(states, row);
  }

  @Nullable Object[] add(@Nullable Object[] states, @Nullable Object[] row) {
    for (int index : own) {
      Object value = inputs[index].evaluate(row);
      if (value != null || aggregators[index].takesNulls()) {
        states[index] = aggregators[index].add(states[index], value);
      }
    }
    return states;
  }

  @Nullable Object[] merge(@Nullable Object[] states, @Nullable Object[] later) {
    for (int i = 0; i < aggregators.length; i++) {
      Object first = states[i];
      Object second = later[i];
      states[i] =
          first == null ? second : second == null ? first : aggregators[i].merge(first, second);
    }
    return states;
  }

  /** The group's row. If no key's value was carried along, {@code keys} has them. */
  @Nullable Object[] finish(@Nullable Object[] states, @Nullable Object... keys) {
    int width = keys.length + carried.length;
    @Nullable Object[] row = Arrays.copyOf(keys, width + aggregators.length);
    System.arraycopy(states, aggregators.length, row, 0, carried.length);
    for (int i = 0; i < aggregators.length; i++) {
      row[width + i] = aggregators[i].finish(states[i]);
    }
    return row;
  }
}
