package bulti.executor.task;

import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ShufflePort;
import bulti.core.message.TaskSpec;
import bulti.core.task.ExecutorScope;
import bulti.core.task.TaskBinder;
import bulti.executor.disk.LocalDirs;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.pipeline.PartitionCache;
import bulti.executor.shuffle.ShuffleStore;
import java.io.IOException;
import java.util.function.Function;

/**
 * What an executor's tasks run with.
 *
 * @param address its folders are those of {@code scratch}, in order
 * @param peers gives another executor's port without blocking; a failure shows in the futures
 */
public record TaskServices(
    ExecutorAddress address,
    ExecutorScope scope,
    TaskBinder binder,
    DriverPort driver,
    MemoryBudget memory,
    LocalDirs scratch,
    ShuffleStore shuffles,
    Function<ExecutorAddress, ShufflePort> peers,
    PartitionCache cache,
    Preparation preparation) {

  /** What must happen before a task's classes are loaded, such as fetching added jars. */
  public interface Preparation {
    /** Runs on the task's thread. */
    void prepare(TaskSpec task) throws IOException;
  }
}
