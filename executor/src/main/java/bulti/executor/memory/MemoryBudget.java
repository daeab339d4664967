package bulti.executor.memory;

/**
 * Divides an executor's memory between running tasks and the cache. The cache may fill whatever
 * tasks leave free; tasks take it back, down to the cache's protected half. Nothing waits: a task
 * that is refused spills. A large group, which a spill does not help, may pass the budget, and take
 * all of the heap that is safe to fill.
 */
public final class MemoryBudget {
  /** Frees cached memory, by calling {@link #releaseCached}. It is called with no lock held. */
  public interface Evictor {
    /** Tries to free this many bytes, least recently used first. */
    void evict(long bytes);
  }

  private final long total;
  private final long withGroups;
  private final int slots;
  private final ArrayPool arrays;
  private volatile Evictor evictor = bytes -> {};
  private long working;
  private long cached;
  private long groups;

  /** A budget of {@code total} bytes for up to {@code slots} tasks at once. */
  public MemoryBudget(long total, int slots) {
    this(total, slots, 0);
  }

  /** A budget within a heap of this size, up to three quarters of which large groups may fill. */
  public MemoryBudget(long total, int slots, long heap) {
    this.total = total;
    this.withGroups = Math.max(total, heap / 4 * 3);
    this.slots = slots;
    this.arrays = new ArrayPool(total / 4);
  }

  public long total() {
    return total;
  }

  public void evictWith(Evictor evictor) {
    this.evictor = evictor;
  }

  /** Takes free memory for the cache, evicting nothing, and says whether there was enough. */
  public synchronized boolean tryCache(long bytes) {
    if (bytes > free()) {
      return false;
    }
    cached += bytes;
    arrays.shrinkTo(free());
    return true;
  }

  public synchronized void releaseCached(long bytes) {
    cached -= bytes;
  }

  /** Spare arrays, which are kept only in memory that is otherwise free. */
  ArrayPool arrays() {
    return arrays;
  }

  /** The most that one task can count on. */
  long fairShare() {
    return total / 2 / slots;
  }

  /** The most that large groups can ever take. */
  long groupRoom() {
    return withGroups;
  }

  /** Takes working memory within the share of a task that holds {@code held} already. */
  boolean tryWork(long held, long bytes) {
    synchronized (this) {
      if (held + bytes > (total - Math.min(cached, total / 2)) / slots) {
        return false;
      }
    }
    return tryTake(bytes, 0);
  }

  /** Takes working memory beyond a task's share, leaving some for tasks that are yet to start. */
  boolean tryBorrow(long bytes) {
    return tryTake(bytes, total / 6);
  }

  /** Takes memory for a large group, for which the whole cache gives way. */
  boolean tryHoldGroup(long bytes) {
    long lacking;
    synchronized (this) {
      lacking = working + cached + groups + bytes - withGroups;
      if (lacking > cached) {
        return false;
      }
    }
    if (lacking > 0) {
      evictor.evict(lacking);
    }
    synchronized (this) {
      if (working + cached + groups + bytes > withGroups) {
        return false;
      }
      groups += bytes;
      arrays.shrinkTo(Math.max(0, free()));
      return true;
    }
  }

  synchronized void releaseGroup(long bytes) {
    groups -= bytes;
  }

  /** Changes the working memory in use, whatever is free. */
  synchronized void adjustWork(long bytes) {
    working += bytes;
  }

  /** Takes working memory if that leaves {@code spare} free, or in the cache's unprotected half. */
  private boolean tryTake(long bytes, long spare) {
    long lacking;
    synchronized (this) {
      if (bytes + spare > free() + Math.max(0, cached - total / 2)) {
        return false;
      }
      lacking = bytes - free();
    }
    if (lacking > 0) {
      evictor.evict(lacking);
    }
    synchronized (this) {
      if (bytes > free()) {
        return false;
      }
      working += bytes;
      arrays.shrinkTo(free());
      return true;
    }
  }

  private long free() {
    return Math.min(total, withGroups - groups) - working - cached;
  }
}
