package bulti.core.task;

import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One attempt at one partition, as sources, sinks and an API's task context see it. */
public interface TaskScope {
  TaskIdentity identity();

  /** The number of partitions of the stage's last dataset. */
  int partitions();

  ExecutorScope executor();

  /** This attempt's counters, for the task's own thread. */
  TaskMetrics metrics();

  /**
   * Opens a partition of one of the stage's datasets, as {@code PartitionFunction.Inputs} does, for
   * code that knows its inputs by id. Null if the stage has no such dataset.
   */
  default @Nullable Iterator<@Nullable Object> open(int dataset, int partition) {
    return null;
  }

  boolean isCancelled();

  /**
   * Whether the attempt was cancelled or lost its input. The user's code may have caught the
   * exception that said so, and then its records end early.
   */
  default boolean isCutShort() {
    return isCancelled();
  }

  boolean isCompleted();

  boolean isFailed();

  /** Runs when the attempt ends, however it ends, latest first; at once if it has ended. */
  void onCompletion(AutoCloseable cleanup);

  /** Runs before the completion actions if the attempt fails or is cancelled, latest first. */
  void onFailure(Consumer<Throwable> listener);

  /** Fails the attempt now, so that its failure listeners run before the caller cleans up. */
  default void fail(Throwable cause) {}

  /** Is given the reason if the attempt is cancelled, on another thread than the task's. */
  default void onCancellation(Consumer<String> listener) {}

  /** Notes that the attempt has opened an input, which its failure then names. */
  default void reads(InputProgress input) {}

  /** For code that reads its input ahead of its work: the work is about to fail at this record. */
  default void failsAtRecord(long number) {}

  /** Sends the update, in the state it then has, with this attempt's success. */
  void track(AccumulatorUpdate update);

  /**
   * Takes all these pairs, and gives them back in the natural order of their keys. The sort is
   * stable, counts towards the task's memory, and spills.
   */
  Iterator<@Nullable Object> sortedByKey(Iterator<@Nullable Object> pairs);

  /**
   * Returns if this attempt is the one that may commit its partition's output.
   *
   * @throws CommitDeniedException if it is not
   */
  void requireCommitRight();
}
