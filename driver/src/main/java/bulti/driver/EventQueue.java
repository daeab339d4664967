package bulti.driver;

import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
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
  private boolean dropped;
  private boolean faulty;

  EventQueue(Listener listener) {
    this.listener = listener;
    thread = DriverTimer.daemon(this::deliverAll, "bulti-events");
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
      run(() -> listener.on(event));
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
    CompletableFuture<Boolean> delivered = new CompletableFuture<>();
    synchronized (this) {
      if (closing || Thread.currentThread().equals(thread)) {
        return;
      }
      queue.add(() -> delivered.complete(true));
    }
    LockSupport.unpark(thread);
    Threads.awaitUninterruptibly(delivered, WAIT_SECONDS);
  }

  /** Delivers what is waiting and then the last event, if there is one, and closes the listener. */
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
    if (!Thread.currentThread().equals(thread)) {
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
      run(() -> LOG.warn("The web pages or the event log cannot keep up, and miss some tasks."));
    }
    return false;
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
    } catch (RuntimeException | Error e) {
      if (!faulty) {
        faulty = true;
        LOG.warn("A listener failed; its later failures are not shown.", e);
      }
    }
  }
}
