package bulti.core.transport;

import java.util.ArrayDeque;
import java.util.Queue;

/** Lets a fixed number of jobs be under way. The others wait in order, holding no thread. */
final class ConcurrencyLimiter {
  private final java.util.concurrent.Executor threads;
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private int free;

  ConcurrencyLimiter(int places, java.util.concurrent.Executor threads) {
    this.free = places;
    this.threads = threads;
  }

  /** Runs the job when it has a place, which it keeps until it calls {@link #leave}. */
  void enter(Runnable job) {
    synchronized (this) {
      if (free == 0) {
        waiting.add(job);
        return;
      }
      free--;
    }
    threads.execute(job);
  }

  void leave() {
    Runnable next;
    synchronized (this) {
      next = waiting.poll();
      if (next == null) {
        free++;
        return;
      }
    }
    threads.execute(next);
  }
}
