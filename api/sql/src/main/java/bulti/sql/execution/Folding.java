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
 *
 * <p>A single row stays an array of its arguments, which is one shorter than an array of states.
 * The shuffle takes both alike, and so can pass rows straight on while their keys do not repeat.
 */
final class Folding implements Serializable {
  private static final long serialVersionUID = 1;

  private final Aggregator[] aggregators;
  private final RowEvaluator[] inputs;
  private final int[] own;
  private final RowEvaluator[] carried;
  private final int width;

  Folding(Aggregator[] aggregators, RowEvaluator[] inputs, int[] own, RowEvaluator[] carried) {
    this.aggregators = aggregators;
    this.inputs = inputs;
    this.own = own;
    this.carried = carried;
    this.width = aggregators.length + carried.length;
  }

  /** The states of no rows. */
  @Nullable Object[] empty() {
    return new Object[width + 1];
  }

  @Nullable Object[] arguments(@Nullable Object[] row) {
    @Nullable Object[] arguments = new Object[width];
    for (int index : own) {
      arguments[index] = inputs[index].evaluate(row);
    }
    for (int i = 0; i < carried.length; i++) {
      arguments[aggregators.length + i] = carried[i].evaluate(row);
    }
    return arguments;
  }

  /** The states of arguments, or of what are states already. */
  @Nullable Object[] states(@Nullable Object[] either) {
    if (either.length > width) {
      return either;
    }
    @Nullable Object[] states = empty();
    System.arraycopy(either, aggregators.length, states, aggregators.length, carried.length);
    return merge(states, either);
  }

  /** Each of the two is either arguments or states. */
  @Nullable Object[] merge(@Nullable Object[] earlier, @Nullable Object[] later) {
    @Nullable Object[] states = states(earlier);
    if (later.length == width) {
      for (int index : own) {
        if (later[index] != null || aggregators[index].takesNulls()) {
          states[index] = aggregators[index].add(states[index], later[index]);
        }
      }
      return states;
    }
    for (int i = 0; i < aggregators.length; i++) {
      Object first = states[i];
      Object second = later[i];
      states[i] =
          first == null ? second : second == null ? first : aggregators[i].merge(first, second);
    }
    return states;
  }

  /** The group's row. If no key's value was carried along, {@code keys} has them. */
  @Nullable Object[] finish(@Nullable Object[] either, @Nullable Object... keys) {
    @Nullable Object[] states = states(either);
    int first = keys.length + carried.length;
    @Nullable Object[] row = Arrays.copyOf(keys, first + aggregators.length);
    for (int i = 0; i < carried.length; i++) {
      row[i] = KeyBytes.normalized(states[aggregators.length + i]);
    }
    for (int i = 0; i < aggregators.length; i++) {
      row[first + i] = aggregators[i].finish(states[i]);
    }
    return row;
  }
}
