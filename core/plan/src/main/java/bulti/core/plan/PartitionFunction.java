package bulti.core.plan;

import bulti.core.task.TaskScope;
import java.io.IOException;
import java.io.Serializable;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Makes one partition from whole partitions of other datasets. */
@FunctionalInterface
public interface PartitionFunction extends Serializable {
  Iterator<? extends @Nullable Object> apply(int partition, Inputs inputs, TaskScope scope)
      throws Exception;

  /** The partitions that feed the one being made. */
  interface Inputs {
    int size();

    /**
     * Computes an input, again on each call. The iterator's {@code forEachRemaining} runs the whole
     * chain of operators as one loop, so prefer it; its action must not use the iterator, nor may
     * anything after the action has thrown. What a user's function throws passes through the
     * iterator unchanged, checked or not.
     */
    Iterator<@Nullable Object> open(int input);

    /** The partition's split, for a dataset whose {@link Wiring} has splits. */
    default Split split() throws IOException {
      throw new UnsupportedOperationException("The partition has no split.");
    }
  }
}
