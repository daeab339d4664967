package bulti.executor.memory;

/**
 * Divides an executor's memory between running tasks and the cache. The cache may fill whatever
 * tasks leave free; tasks take it back, down to the cache's protected half. Nothing waits: a task
 * that is refused spills.
 */
public final class MemoryBudget {
  /** Frees cached memory, by calling {@link #releaseCached}. It is called with no lock held. */
  public interface Evictor {
    /** Tries to free this many bytes, least recently used first. */
    void evict(long bytes);
  }

  private final long total;
  private final int slots;
  private final ArrayPool arrays;
  private volatile Evictor evictor = bytes -> {};
  private long working;
  private long cached;

  /** A budget of {@code total} bytes for up to {@code slots} tasks at once. */
  public MemoryBudget(long total, int slots) {
    this.total = total;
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
    if (bytes > total - working - cached) {
      return false;
    }
    cached += bytes;
    arrays.shrinkTo(total - working - cached);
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

  /** Takes working memory for a task that holds {@code held} already. */
  boolean tryWork(long held, long bytes) {
    long lacking;
    synchronized (this) {
      if (held + bytes > (total - Math.min(cached, total / 2)) / slots) {
        return false;
      }
      lacking = Math.min(working + cached + bytes - total, cached - total / 2);
    }
    if (lacking > 0) {
      evictor.evict(lacking);
    }
    synchronized (this) {
      if (bytes > total - working - cached) {
        return false;
      }
      working += bytes;
      arrays.shrinkTo(total - working - cached);
      return true;
    }
  }

  /** Changes the working memory in use, whatever is free. */
  synchronized void adjustWork(long bytes) {
    working += bytes;
  }
}
