package bulti.executor.shuffle;

import bulti.core.message.ExecutorAddress;
import bulti.core.message.ShufflePort;
import java.time.Duration;
import java.util.function.Function;

/**
 * An executor's means of shuffling.
 *
 * @param peers gives the port of another executor
 * @param readsHostLocal whether files of other executors on this host are read directly
 */
public record ShuffleSite(
    ExecutorAddress address,
    ShuffleStore store,
    MapOutputs mapOutputs,
    Function<ExecutorAddress, ShufflePort> peers,
    boolean readsHostLocal,
    Duration timeout) {

  boolean isSelf(ExecutorAddress executor) {
    return executor.id().equals(address.id());
  }

  boolean canOpenFilesOf(ExecutorAddress executor) {
    return isSelf(executor) || (readsHostLocal && executor.host().equals(address.host()));
  }

  ShufflePort portOf(ExecutorAddress executor) {
    return isSelf(executor) ? store : peers.apply(executor);
  }
}
