package bulti.sql.term;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/**
 * Folds a group's values. A state is null until its first value, is made of what a shuffle can
 * carry, and may be changed in place.
 */
public interface Aggregator extends Serializable {
  /** Takes a value, which is null only if {@link #takesNulls} says so. */
  Object add(@Nullable Object state, @Nullable Object value);

  Object merge(Object earlier, Object later);

  @Nullable Object finish(@Nullable Object state);

  default boolean takesNulls() {
    return false;
  }
}
