package bulti.api;

/** Learns of the accumulators in a value that this thread is serializing for a broadcast. */
public final class BroadcastWatch implements AutoCloseable {
  private static final ThreadLocal<BroadcastWatch> CURRENT = new ThreadLocal<>();

  private boolean needsCopies;

  private BroadcastWatch() {}

  static BroadcastWatch start() {
    BroadcastWatch watch = new BroadcastWatch();
    CURRENT.set(watch);
    return watch;
  }

  /**
   * Notes an accumulator that is being serialized, and says whether that is for a broadcast.
   *
   * @param shareable whether tasks can share one copy of it and still count apart
   */
  public static boolean notice(boolean shareable) {
    BroadcastWatch watch = CURRENT.get();
    if (watch != null && !shareable) {
      watch.needsCopies = true;
    }
    return watch != null;
  }

  /** Whether each task needs a copy of the value for itself. */
  boolean needsCopies() {
    return needsCopies;
  }

  @Override
  public void close() {
    CURRENT.remove();
  }
}
