package bulti.driver.scheduler;

import bulti.core.message.ExecutorPort;
import bulti.core.message.TaskSpec;
import bulti.driver.supply.ExecutorPool.ExecutorInfo;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An executor as the scheduler keeps it: while it lives, and until its files are taken over. */
final class ExecutorState {
  final ExecutorInfo info;
  final String id;
  final String host;
  final @Nullable String rack;
  final ExecutorPort port;
  final int slots;

  /** A killed attempt keeps its slot until it reports. */
  final Set<TaskAttempt> running = new LinkedHashSet<>();

  /** The shuffles that it may hold outputs of. */
  final Set<ShuffleStage> shuffles = new LinkedHashSet<>();

  /** Tasks placed in this round, which are sent together. */
  List<TaskSpec> outbox = new ArrayList<>();

  boolean usable;
  boolean lost;
  long idleSince;
  int cachedBlocks;
  int timesUnreachable;

  ExecutorState(ExecutorInfo info, @Nullable String rack, ExecutorPort port, int slots, long now) {
    this.info = info;
    this.id = info.address().id();
    this.host = info.address().host();
    this.rack = rack;
    this.port = port;
    this.slots = slots;
    this.idleSince = now;
  }

  boolean hasRoom() {
    return usable && running.size() < slots;
  }
}
