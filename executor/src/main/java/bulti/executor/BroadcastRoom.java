package bulti.executor;

import bulti.executor.broadcast.BroadcastCopies;
import bulti.executor.cache.BlockCache;
import bulti.executor.memory.MemoryBudget;

/** Counts broadcast values against the cache's half of the budget, so that tasks can still work. */
final class BroadcastRoom implements BroadcastCopies.Room {
  private final MemoryBudget budget;
  private final BlockCache cache;
  private long taken;

  BroadcastRoom(MemoryBudget budget, BlockCache cache) {
    this.budget = budget;
    this.cache = cache;
  }

  @Override
  public synchronized long take(long bytes) {
    long wanted = Math.min(bytes, budget.total() / 2 - taken);
    if (!cache.reserve(wanted)) {
      return 0;
    }
    taken += wanted;
    return wanted;
  }

  @Override
  public synchronized void giveBack(long bytes) {
    taken -= bytes;
    budget.releaseCached(bytes);
  }
}
