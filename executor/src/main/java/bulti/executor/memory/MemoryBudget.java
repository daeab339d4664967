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
  private volatile Evictor shuffleEvictor = bytes -> {};
  private long working;
  private long cached;
  private long groups;

  /** The map outputs in memory. Like spare arrays, they lie in what counts as free. */
  private long shuffles;

  /** A budget of {@code total} bytes for up to {@code slots} tasks at once. */
  public MemoryBudget(long total, int slots) {
    this(total, slots, 0);
  }

  /** A budget within a heap of this size, up to three quarters of which large groups may fill. */
  public MemoryBudget(long total, int slots, long heap) {
    this.total = total;
    this.withGroups = Math.max(total, heap / 4 * 3);
    this.slots = slots;
    this.arrays = new ArrayPool(spareShare());
  }

  public long total() {
    return total;
  }

  public void evictWith(Evictor evictor) {
    this.evictor = evictor;
  }

  /** As {@link #evictWith}, for what calls {@link #releaseShuffle}. */
  public void evictShufflesWith(Evictor evictor) {
    this.shuffleEvictor = evictor;
  }

  /** Takes free memory for the cache, evicting none of that, and says whether there was enough. */
  public boolean tryCache(long bytes) {
    synchronized (this) {
      if (bytes > free()) {
        return false;
      }
      cached += bytes;
    }
    clearWhatIsNotFree();
    return true;
  }

  /** The most that {@link #tryHoldShuffle} would grant now. */
  public synchronized long roomForShuffles() {
    return Math.max(0, Math.min(spareShare() / 2, free()) - shuffles);
  }

  /**
   * Takes memory for a map output until anything else needs it, and says whether there was enough.
   */
  public synchronized boolean tryHoldShuffle(long bytes) {
    if (bytes > roomForShuffles()) {
      return false;
    }
    shuffles += bytes;
    arrays.setCapacity(spareShare() - shuffles);
    arrays.shrinkTo(Math.min(spareShare(), free()) - shuffles);
    return true;
  }

  public synchronized void releaseShuffle(long bytes) {
    shuffles -= bytes;
    arrays.setCapacity(spareShare() - shuffles);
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
    }
    clearWhatIsNotFree();
    return true;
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
    }
    clearWhatIsNotFree();
    return true;
  }

  /** Has spare arrays and map outputs make way for what was just granted. */
  private void clearWhatIsNotFree() {
    long excess;
    synchronized (this) {
      arrays.shrinkTo(Math.max(0, free() - shuffles));
      excess = shuffles - Math.max(0, free());
    }
    if (excess > 0) {
      shuffleEvictor.evict(excess);
    }
  }

  /**
   * The most that spare arrays and map outputs hold, since the program's own objects may need the
   * heap.
   */
  private long spareShare() {
    return total / 4;
  }

  private long free() {
    return Math.min(total, withGroups - groups) - working - cached;
  }
}
