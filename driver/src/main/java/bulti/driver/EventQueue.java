package bulti.driver;

import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Carries events to one listener, in order, on a thread of its own. */
final class EventQueue {
  private static final Log LOG = Log.of(Engine.class);

  /** Events gather this long between batches, so that publishing one seldom wakes a thread. */
  private static final long PAUSE_NANOS = TimeUnit.MILLISECONDS.toNanos(20);

  private static final long WAIT_SECONDS = 60;

  /** With this many events waiting, those of single tasks and blocks are dropped. */
  private static final int BACKLOG = 500_000;

  private final Listener listener;
  private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
  private final CompletableFuture<Boolean> ended = new CompletableFuture<>();
  private final Thread thread;
  private volatile boolean closing;
  private final AtomicLong delivered = new AtomicLong();
  private boolean muted;
  private boolean dropped;
  private boolean faulty;

  EventQueue(Listener listener) {
    this.listener = listener;
    thread = Threads.isolatedDaemon("bulti-events", this::deliverAll);
  }

  Listener listener() {
    return listener;
  }

  void start() {
    thread.start();
  }

  void offer(Event event) {
    boolean minor =
        event instanceof Event.TaskStarted
            || event instanceof Event.TaskEnded
            || event instanceof Event.BlockUpdated;
    if (!minor || hasRoom()) {
      run(() -> tell(event));
    }
  }

  /** Runs the action on this queue's thread, after the events so far. */
  synchronized void run(Runnable action) {
    if (!closing) {
      queue.add(action);
    }
  }

  /** Waits until the events so far are delivered. */
  void flush() {
    if (!isCaller()) {
      Threads.awaitUninterruptibly(visit(any -> {}), WAIT_SECONDS);
    }
  }

  /** Hands the listener to the action after the events so far, unless the queue is closing. */
  CompletableFuture<?> visit(Consumer<Listener> action) {
    CompletableFuture<Boolean> visited = new CompletableFuture<>();
    synchronized (this) {
      if (closing) {
        return CompletableFuture.completedFuture(false);
      }
      queue.add(() -> action.accept(listener));
      queue.add(() -> visited.complete(true));
    }
    LockSupport.unpark(thread);
    return visited;
  }

  /** Spares the listener the events that are waiting, if it is the one that calls. */
  void muteIfCaller() {
    if (isCaller()) {
      muted = true;
    }
  }

  /**
   * Has what is waiting delivered, then the last event if there is one, and the listener closed.
   */
  void close(@Nullable Event last) {
    synchronized (this) {
      closing = true;
      if (last != null) {
        queue.add(() -> listener.on(last));
      }
      queue.add(listener::close);
      queue.add(() -> ended.complete(true));
    }
    LockSupport.unpark(thread);
  }

  /** Waits however long the rest takes, unless the listener hangs on one event. */
  void awaitClosed() {
    long before = -1;
    while (!ended.isDone() && !isCaller()) {
      if (before == delivered.get()) {
        LOG.warn(
            "The listener %s has been busy with one event for %d s, and will not hear the rest."
                .formatted(listener, WAIT_SECONDS));
        return;
      }
      before = delivered.get();
      Threads.awaitUninterruptibly(ended, WAIT_SECONDS);
    }
  }

  /** Whether an event of a single task or block may still be added. */
  boolean hasRoom() {
    if (queue.size() < BACKLOG) {
      return true;
    }
    if (!dropped) {
      dropped = true;
      run(() -> LOG.warn("The listener " + listener + " cannot keep up, and misses some tasks."));
    }
    return false;
  }

  private boolean isCaller() {
    return Thread.currentThread().equals(thread);
  }

  private void tell(Event event) {
    if (!muted) {
      listener.on(event);
    }
  }

  private void deliverAll() {
    while (!ended.isDone()) {
      try {
        if (queue.isEmpty()) {
          LockSupport.parkNanos(this, PAUSE_NANOS);
        }
        deliver(queue.take());
      } catch (InterruptedException e) {
        // Only closing ends this thread.
      }
    }
  }

  private void deliver(Runnable delivery) {
    try {
      delivery.run();
    } catch (Throwable e) {
      if (!faulty) {
        faulty = true;
        LOG.warn("The listener " + listener + " failed; its later failures are not shown.", e);
      }
    }
    delivered.incrementAndGet();
  }
}
