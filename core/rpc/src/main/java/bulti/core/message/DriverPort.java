package bulti.core.message;

import bulti.core.codec.ClassTable;
import bulti.core.plan.ShuffleId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What one executor tells and asks the driver, from any thread. Calls with a result block. */
public interface DriverPort extends ClassTable {
  void report(TaskReport report);

  /** Arrives before the report of the task that caused it. */
  void blockChanged(BlockStatus status);

  /** Arrives before the partition can be read from any cache, and before its task's report. */
  void blockComputed(BlockUpdates updates);

  /** A shuffle's outputs in the order of their map partitions, or null if one is missing. */
  @Nullable List<MapOutput> mapOutputs(ShuffleId shuffle);

  /** Who serves the shuffle files that this executor held, or null if nobody does. */
  @Nullable ShuffleCustody custodyOf(String executor);

  /** Whether this attempt may commit its partition's output. */
  boolean mayCommit(long task);

  /**
   * Whether the driver will take a result that has grown to this size. After a no, nothing that the
   * attempt reports counts.
   */
  boolean takesResult(long task, long bytes);

  /** The other executors that hold a cached partition. */
  List<ExecutorAddress> holders(BlockId block);

  /** Up to {@code count} other executors to copy a block to, on other hosts where there are any. */
  List<ExecutorAddress> replicaTargets(BlockId block, int count);

  /** The hash that the driver's JVM gives an encoded key, to hold against this executor's. */
  int hashOf(byte[] key);

  /** Whether this static field of an application's class is neither zero nor null on the driver. */
  boolean hasSet(String className, String field);
}
