package bulti.executor.cache;

import bulti.core.message.BlockId;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.PeerPort;
import java.util.List;

/** The other executors, as a cache sees them. */
public interface PeerExecutors {
  ExecutorAddress self();

  /** As {@link DriverPort#holders}. */
  List<ExecutorAddress> holders(BlockId block);

  /** As {@link DriverPort#replicaTargets}. */
  List<ExecutorAddress> replicaTargets(BlockId block, int count);

  PeerPort portOf(ExecutorAddress peer);
}
