package bulti.executor.pipeline;

import bulti.core.message.BlockId;
import bulti.core.plan.Storage;
import bulti.core.task.TaskScope;
import java.util.Iterator;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Keeps the partitions of persisted datasets. */
public interface PartitionCache {
  /** The partition's records: those kept here or on a peer, or else computed and kept. */
  Iterator<@Nullable Object> getOrCompute(
      BlockId block,
      Storage storage,
      TaskScope scope,
      Supplier<Iterator<@Nullable Object>> compute);

  /** Called on the attempt's thread when its outcome is final, before it is reported. */
  default void taskEnded(TaskScope scope, boolean succeeded) {}
}
