package bulti.driver;

import bulti.core.log.Log;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.status.ApplicationStatus;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes events and warnings off the scheduler's thread. One queue keeps the status up to date, and
 * hands each event on to the queues of the other listeners.
 */
final class EventBus implements ListenerRegistry {
  private static final Log LOG = Log.of(Engine.class);

  private final ApplicationStatus status;
  private final AccumulatorReport accumulators;
  private final EventQueue first = new EventQueue(new Dispatcher());
  private final List<EventQueue> others = new CopyOnWriteArrayList<>();
  private final List<Runnable> jobReturnActions = new CopyOnWriteArrayList<>();
  private volatile @Nullable String webAddress;
  private volatile @Nullable IntConsumer stop;
  private Event.@Nullable ApplicationStarted opening;

  EventBus(ApplicationStatus status, AccumulatorReport accumulators) {
    this.status = status;
    this.accumulators = accumulators;
    first.run(() -> Optional.ofNullable(opening).ifPresent(this::dispatch));
  }

  @Override
  public ApplicationStatus status() {
    return status;
  }

  @Override
  public void add(Listener listener) {
    EventQueue queue = new EventQueue(listener);
    queue.start();
    others.add(queue);
  }

  @Override
  public void onJobReturn(Runnable action) {
    jobReturnActions.add(action);
  }

  @Override
  public void announceWebAddress(String address) {
    webAddress = address;
  }

  @Override
  public void stopApplication(int exitCode) {
    Objects.requireNonNull(stop, "The application has not started.").accept(exitCode);
  }

  @Nullable String webAddress() {
    return webAddress;
  }

  /** Starts delivering: this event first, and then those that were published before it. */
  void open(Event.ApplicationStarted started, IntConsumer stop) {
    this.stop = stop;
    opening = started;
    first.start();
  }

  void publish(Event event) {
    first.offer(event);
  }

  void publish(Event.TaskEnded event, List<byte[]> updates) {
    if (updates.isEmpty()) {
      first.offer(event);
    } else if (first.hasRoom()) {
      first.run(() -> dispatch(accumulators.annotate(event, updates)));
    }
  }

  void jobReturning() {
    for (Runnable action : jobReturnActions) {
      action.run();
    }
  }

  void warn(String message) {
    first.run(() -> LOG.warn(message));
  }

  /** Waits until the status has taken in the events so far. */
  void flush() {
    first.flush();
  }

  /** Delivers what is waiting and the last event, if the bus was opened, and closes listeners. */
  void close(Event.@Nullable ApplicationEnded last) {
    if (opening == null) {
      first.start();
    }
    first.close(last);
    for (EventQueue queue : others) {
      queue.close(null);
    }
  }

  private void dispatch(Event event) {
    if (opening != null) {
      for (EventQueue queue : others) {
        queue.offer(event);
      }
      status.on(event);
    }
  }

  private final class Dispatcher implements Listener {
    @Override
    public void on(Event event) {
      dispatch(event instanceof Event.StageEnded stage ? accumulators.annotate(stage) : event);
    }

    @Override
    public void close() {
      status.close();
    }
  }
}
