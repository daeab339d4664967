package bulti.core.plan;

import bulti.core.task.TaskScope;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where records come from. An executor's tasks share one copy, from several threads. */
public interface Source extends Serializable {
  /** Lists the partitions. Called once, on the driver, when they are first needed. */
  List<? extends Split> splits() throws IOException;

  /**
   * Reads one partition. What must be closed is given to {@link TaskScope#onCompletion}. The
   * iterator should override {@code forEachRemaining} where it can loop faster.
   */
  Iterator<? extends @Nullable Object> read(Split split, TaskScope scope) throws IOException;

  /**
   * A source of the same partitions that reads only at about {@code places} places, evenly spread.
   * Null unless that costs far less than reading all of {@code splits}, which are this source's.
   */
  default @Nullable Source excerpts(List<? extends Split> splits, long places) {
    return null;
  }

  /** Whether tasks in the driver's own process may read through this very object, not a copy. */
  default boolean isShareable() {
    return false;
  }
}
