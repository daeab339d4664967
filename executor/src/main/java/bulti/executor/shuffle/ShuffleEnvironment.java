package bulti.executor.shuffle;

import bulti.core.message.ExecutorAddress;
import bulti.core.message.ShuffleCustody;
import bulti.core.message.ShufflePort;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * An executor's means of shuffling.
 *
 * @param custody asks the driver who serves the files that an executor held
 * @param peers gives the port of another executor
 * @param readsHostLocal whether files of other executors on this host are read directly
 */
public record ShuffleEnvironment(
    ExecutorAddress address,
    ShuffleStore store,
    MapOutputs mapOutputs,
    Function<String, @Nullable ShuffleCustody> custody,
    Function<ExecutorAddress, ShufflePort> peers,
    boolean readsHostLocal,
    FetchPolicy policy) {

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
