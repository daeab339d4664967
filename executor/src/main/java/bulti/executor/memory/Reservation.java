package bulti.executor.memory;

/** The memory of one table or buffer. A small amount is always granted, so that work goes on. */
public final class Reservation {
  /** Keeps every count and index within one structure inside an int. */
  static final long MOST = 4L << 30;

  private final TaskMemory task;
  private final long floor;
  private final long ceiling;
  private final boolean borrows;
  private long size;
  private boolean pastFloor;

  /** Up to {@code floor} bytes are always granted, and more than {@code ceiling} never. */
  Reservation(TaskMemory task, long floor, long ceiling, boolean borrows) {
    this.borrows = borrows;
    this.ceiling = ceiling;
    this.task = task;
    this.floor = floor;
  }

  /** Whether the owner may hold this many bytes in all. If not, it spills. */
  public boolean covers(long bytes) {
    return bytes <= size || tryGrow(bytes);
  }

  /** Takes this many bytes in all, whatever the budget says. */
  public void force(long bytes) {
    task.adjust(bytes - size);
    size = bytes;
  }

  /** What it covers whatever else is running. */
  public long floor() {
    return floor;
  }

  /**
   * Whether it was asked for more than its floor since its last release. Unlike a refusal, that
   * happens at the same record in every run of a task.
   */
  public boolean wentPastFloor() {
    return pastFloor;
  }

  public ArrayPool arrays() {
    return task.arrays();
  }

  public void release() {
    force(0);
    pastFloor = false;
  }

  private boolean tryGrow(long bytes) {
    pastFloor |= bytes > floor;
    long wanted = Math.min(pastFloor ? ceiling : floor, bytes + bytes / 8 + (16 << 10));
    // The operators of a stage hold memory at once, so none may take all that the task can have.
    if (bytes <= ceiling && task.tryTake(wanted - size, wanted / 2, borrows)) {
      size = wanted;
    } else if (bytes <= floor) {
      force(Math.min(floor, wanted));
    }
    return bytes <= size;
  }
}
