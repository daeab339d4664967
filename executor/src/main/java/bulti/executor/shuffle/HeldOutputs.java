package bulti.executor.shuffle;

import bulti.core.log.Log;
import bulti.core.plan.ShuffleId;
import bulti.executor.memory.MemoryBudget;
import bulti.executor.records.PartitionedFile;
import java.io.IOException;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/**
 * Map outputs that stay in memory, as long as nothing else needs it. Only a local executor has any:
 * no other process reads them, and they cannot outlive the application.
 */
final class HeldOutputs {
  private static final Log LOG = Log.of(HeldOutputs.class);

  /** Turns an output into files, and serves those. */
  interface Disk {
    void write(ShuffleId shuffle, long task, PartitionedFile data) throws IOException;
  }

  private record Held(ShuffleId shuffle, PartitionedFile data) {}

  private final MemoryBudget budget;
  private final Disk disk;

  /** By task, so the oldest come first. It is read without the lock. */
  private final NavigableMap<Long, Held> outputs = new ConcurrentSkipListMap<>();

  HeldOutputs(MemoryBudget budget, Disk disk) {
    this.budget = budget;
    this.disk = disk;
  }

  long room() {
    return budget.roomForShuffles();
  }

  synchronized boolean tryAdd(ShuffleId shuffle, long task, PartitionedFile data) {
    if (!budget.tryHoldShuffle(data.heldBytes())) {
      return false;
    }
    outputs.put(task, new Held(shuffle, data));
    return true;
  }

  /** Null if the output is not held, or no longer. It is on disk before it is gone from here. */
  @Nullable PartitionedFile find(long task) {
    Held held = outputs.get(task);
    return held == null ? null : held.data();
  }

  void addTasksOf(ShuffleId shuffle, List<Long> tasks) {
    outputs.forEach(
        (task, held) -> {
          if (held.shuffle().equals(shuffle)) {
            tasks.add(task);
          }
        });
  }

  synchronized void discard(long task) {
    Held held = outputs.remove(task);
    if (held != null) {
      budget.releaseShuffle(held.data().heldBytes());
    }
  }

  void discardAll() {
    outputs.keySet().forEach(this::discard);
  }

  /** Moves at least this many bytes to disk, the oldest first. */
  synchronized void evict(long bytes) {
    for (long freed = 0; freed < bytes && !outputs.isEmpty(); ) {
      long task = outputs.firstKey();
      Held held = Objects.requireNonNull(outputs.get(task));
      try {
        disk.write(held.shuffle(), task, held.data());
      } catch (IOException e) {
        LOG.warn("Task " + task + "'s shuffle output is lost, since it cannot be written: " + e);
      }
      discard(task);
      freed += held.data().heldBytes();
    }
  }
}
