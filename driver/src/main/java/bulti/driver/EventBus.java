package bulti.driver;

import bulti.core.log.Log;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Carries events to the listeners, and warnings to the log, on a thread of its own. */
final class EventBus {
  private static final Log LOG = Log.of(Engine.class);

  /** Events gather this long between batches, so that publishing one seldom wakes a thread. */
  private static final long PAUSE_MILLIS = 20;

  private static final long CLOSE_WAIT_SECONDS = 60;

  /** With this many events waiting, those of single tasks and blocks are dropped. */
  private static final int BACKLOG = 500_000;

  private final List<Listener> listeners;
  private final AccumulatorReport accumulators;
  private final BlockingQueue<Object> queue = new LinkedBlockingQueue<>();
  private final CountDownLatch closing = new CountDownLatch(1);
  private final Set<Listener> faulty = new HashSet<>();
  private final Thread thread = Chores.daemon(this::deliverAll, "bulti-events");
  private Event.@Nullable ApplicationStarted opening;
  private boolean dropped;

  private record Annotated(Event.TaskEnded event, List<byte[]> updates) {}

  EventBus(List<Listener> listeners, AccumulatorReport accumulators) {
    this.listeners = new CopyOnWriteArrayList<>(listeners);
    this.accumulators = accumulators;
  }

  /** Starts delivering: this event first, and then those that were published before it. */
  void open(Event.ApplicationStarted first) {
    opening = first;
    thread.start();
  }

  void add(Listener listener) {
    listeners.add(listener);
  }

  void publish(Event event) {
    boolean minor = event instanceof Event.TaskStarted || event instanceof Event.BlockUpdated;
    if (!listeners.isEmpty() && (!minor || hasRoom())) {
      offer(event);
    }
  }

  void publish(Event.TaskEnded event, List<byte[]> updates) {
    if (!listeners.isEmpty() && hasRoom()) {
      offer(updates.isEmpty() ? event : new Annotated(event, updates));
    }
  }

  void jobReturning() {
    for (Listener listener : listeners) {
      listener.jobReturning();
    }
  }

  void warn(String message) {
    offer(message);
  }

  /** Delivers what is waiting and this last event, and closes the listeners. */
  void close(Event.ApplicationEnded last) {
    queue.add(last);
    closing.countDown();
    if (!Thread.currentThread().equals(thread)) {
      Waits.patiently(CLOSE_WAIT_SECONDS, nanos -> TimeUnit.NANOSECONDS.timedJoin(thread, nanos));
    }
  }

  private void offer(Object item) {
    if (closing.getCount() > 0) {
      queue.add(item);
    }
  }

  private boolean hasRoom() {
    if (queue.size() < BACKLOG) {
      return true;
    }
    if (!dropped) {
      dropped = true;
      warn("The web pages or the event log cannot keep up, and will miss some tasks.");
    }
    return false;
  }

  private void deliverAll() {
    deliver(Objects.requireNonNull(opening));
    List<Object> batch = new ArrayList<>();
    while (true) {
      try {
        var unused = closing.await(PAUSE_MILLIS, TimeUnit.MILLISECONDS);
        batch.add(queue.take());
      } catch (InterruptedException e) {
        // Only the last event ends this thread.
        continue;
      }
      queue.drainTo(batch);
      for (Object item : batch) {
        handle(item);
        if (item instanceof Event.ApplicationEnded) {
          closeAll(listeners);
          return;
        }
      }
      batch.clear();
    }
  }

  private void handle(Object item) {
    if (item instanceof Annotated task) {
      deliver(accumulators.annotate(task.event, task.updates));
    } else if (item instanceof Event.StageEnded stage) {
      deliver(accumulators.annotate(stage));
    } else if (item instanceof Event event) {
      deliver(event);
    } else {
      LOG.warn(item.toString());
    }
  }

  private void deliver(Event event) {
    for (Listener listener : listeners) {
      try {
        listener.on(event);
      } catch (RuntimeException | Error e) {
        if (faulty.add(listener)) {
          LOG.warn(listener.getClass().getName() + " failed; its later failures are not shown.", e);
        }
      }
    }
  }

  static void closeAll(List<Listener> listeners) {
    for (Listener listener : listeners) {
      try {
        listener.close();
      } catch (RuntimeException e) {
        LOG.warn(listener.getClass().getName() + " failed to close.", e);
      }
    }
  }
}
