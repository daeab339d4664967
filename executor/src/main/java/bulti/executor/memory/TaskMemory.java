package bulti.executor.memory;

/** One task's part of the budget, which its tables and buffers take as {@link Reservation}s. */
public final class TaskMemory implements AutoCloseable {
  private static final long LEAST = 32 << 10;

  private final MemoryBudget budget;
  private long held;
  private long peak;
  private boolean closed;

  public TaskMemory(MemoryBudget budget) {
    this.budget = budget;
  }

  /** Memory that grows while the budget has some to spare. */
  public Reservation reserve() {
    return new Reservation(this, Math.max(LEAST, fairShare() / 8), Reservation.MOST);
  }

  /**
   * Memory that ends at the same size whatever else is running. The order of a table's keys depends
   * on where it spilled, and {@code zip}, {@code randomSplit} and a map output's fingerprint need
   * two runs to agree.
   */
  public Reservation reserveRepeatable() {
    long size = Math.max(LEAST, Math.min(Reservation.MOST, fairShare() / 3 * 2));
    return new Reservation(this, size, size);
  }

  /** What the task can count on, whatever the cache and other tasks hold. */
  public long fairShare() {
    return budget.fairShare();
  }

  public ArrayPool arrays() {
    return budget.arrays();
  }

  public synchronized long peak() {
    return peak;
  }

  /** Gives back all that the task still holds. */
  @Override
  public synchronized void close() {
    adjust(-held);
    closed = true;
  }

  /** Takes more memory if that leaves the task {@code headroom} for its other operators. */
  synchronized boolean tryTake(long bytes, long headroom) {
    if (closed || !budget.tryWork(held + headroom, bytes)) {
      return false;
    }
    held += bytes;
    peak = Math.max(peak, held);
    return true;
  }

  synchronized void adjust(long bytes) {
    if (!closed) {
      budget.adjustWork(bytes);
      held += bytes;
      peak = Math.max(peak, held);
    }
  }
}
