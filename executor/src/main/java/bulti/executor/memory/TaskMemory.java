package bulti.executor.memory;

import java.util.ArrayList;
import java.util.List;

/** One task's part of the budget, which its tables and buffers take as {@link Reservation}s. */
public final class TaskMemory implements AutoCloseable {
  private static final long LEAST = 32 << 10;

  private final MemoryBudget budget;
  private final List<Runnable> closeActions = new ArrayList<>();
  private long held;
  private long groups;
  private long peak;
  private boolean closed;

  public TaskMemory(MemoryBudget budget) {
    this.budget = budget;
  }

  /** Memory that grows within the task's share, while the budget has some to spare. */
  public Reservation reserve() {
    long floor = Math.max(LEAST, Math.min(Reservation.MOST, fairShare() / 8));
    return new Reservation(this, floor, Reservation.MOST, false);
  }

  /**
   * Memory that ends at the same size whatever else is running, for a table whose order of keys
   * depends on where it spilled. {@code zip}, {@code randomSplit} and a map output's fingerprint
   * need two runs to agree.
   */
  public Reservation reserveRepeatable() {
    return new Reservation(this, tableFloor(), tableFloor(), false);
  }

  /** As much as {@link #reserveRepeatable}, and beyond it what is free, idle slots' shares too. */
  public Reservation reserveElastic() {
    return new Reservation(this, tableFloor(), Reservation.MOST, true);
  }

  /** The most that {@link #tryHoldGroup} could ever grant. */
  public long groupRoom() {
    return budget.groupRoom();
  }

  /** Takes this many more bytes for the values of large groups, if the heap has them. */
  public synchronized boolean tryHoldGroup(long bytes) {
    if (closed || !budget.tryHoldGroup(bytes)) {
      return false;
    }
    groups += bytes;
    peak = Math.max(peak, held + groups);
    return true;
  }

  public synchronized void releaseGroup(long bytes) {
    if (!closed) {
      budget.releaseGroup(bytes);
      groups -= bytes;
    }
  }

  /**
   * Lets go of something that stands in for memory when the memory goes: after the task's listeners
   * have run and its accumulators are serialized.
   */
  public synchronized void onClose(Runnable action) {
    closeActions.add(action);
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
    releaseGroup(groups);
    closed = true;
    closeActions.forEach(Runnable::run);
    closeActions.clear();
  }

  /**
   * Takes more memory if that leaves the task {@code headroom} for its other operators, or if it
   * {@code borrows} and the executor has it free.
   */
  synchronized boolean tryTake(long bytes, long headroom, boolean borrows) {
    if (closed
        || !(budget.tryWork(held + headroom, bytes) || (borrows && budget.tryBorrow(bytes)))) {
      return false;
    }
    held += bytes;
    peak = Math.max(peak, held + groups);
    return true;
  }

  synchronized void adjust(long bytes) {
    if (!closed) {
      budget.adjustWork(bytes);
      held += bytes;
      peak = Math.max(peak, held + groups);
    }
  }

  private long tableFloor() {
    return Math.max(LEAST, Math.min(Reservation.MOST, fairShare() / 3 * 2));
  }
}
