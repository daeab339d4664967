package bulti.sql.term;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Computes a value from a row. */
@FunctionalInterface
public interface RowEvaluator extends Serializable {
  @Nullable Object evaluate(@Nullable Object[] row);

  /** Whether a condition is true, and neither false nor null. */
  default boolean holds(@Nullable Object[] row) {
    return evaluate(row) instanceof Boolean truth && truth;
  }
}
