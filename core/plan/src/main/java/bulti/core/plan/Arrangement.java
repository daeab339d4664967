package bulti.core.plan;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import java.io.Serializable;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/** What a {@link Operator.ByKey} makes of the pairs that meet in a partition. */
public sealed interface Arrangement extends Serializable {
  /** The pairs, in the order of their map tasks. */
  record AsWritten() implements Arrangement {}

  /**
   * The pairs in the order of their keys. The sort is stable.
   *
   * @param order null for the keys' natural order, which sorts strings and numbers undecoded
   */
  record Sorted(@Nullable Comparator<?> order, boolean ascending) implements Arrangement {}

  /**
   * A pair for each key, with its values combined.
   *
   * @param create makes a key's first value a combination; null if a value is one already
   * @param mapSide whether to combine before the shuffle too
   */
  record Combined(
      @Nullable Unary<?, ?> create, Binary<?, ?, ?> add, Binary<?, ?, ?> merge, boolean mapSide)
      implements Arrangement {}

  /**
   * A pair for each key. With one parent its value is a {@code Group}; with several, an array of a
   * group for each. A key that is left out is never decoded, nor are its values.
   *
   * @param required a bit for each parent that must have the key
   * @param excluded a bit for each parent that must not
   */
  record Grouped(int required, int excluded) implements Arrangement {
    /** With every key. */
    public Grouped() {
      this(0, 0);
    }

    /** Whether a key may stay, given whether it has values in this parent. */
    public boolean admits(int parent, boolean present) {
      return parent >= Integer.SIZE || ((present ? excluded : required) >> parent & 1) == 0;
    }
  }
}
