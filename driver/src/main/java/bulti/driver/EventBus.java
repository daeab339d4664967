package bulti.driver;

import bulti.core.log.Log;
import bulti.core.message.ThreadStack;
import bulti.core.task.TaskMetrics;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.DetailListener;
import bulti.driver.event.Event;
import bulti.driver.event.Listener;
import bulti.driver.status.ApplicationStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Takes events and warnings off the scheduler's thread. One queue keeps the status up to date, and
 * hands each event on to the queues of the other listeners.
 */
final class EventBus implements ListenerRegistry {
  private static final Log LOG = Log.of(Engine.class);

  private final ApplicationStatus status;
  private final Accumulators accumulators;
  private final AccumulatorReport report;
  private final ThreadDumps threadDumps;
  private final EventQueue first = new EventQueue(new Dispatcher());
  private final List<EventQueue> others = new CopyOnWriteArrayList<>();
  private final Map<EventQueue, RunningTotals> detailed = new ConcurrentHashMap<>();

  /** By the executor's or the stage's id, the first event of each that has not ended. */
  private final Map<Object, Event> underWay = new HashMap<>();

  private final List<Runnable> jobReturnActions = new CopyOnWriteArrayList<>();
  private volatile @Nullable String webAddress;
  private volatile @Nullable IntConsumer stop;
  private volatile String summary = "";
  private volatile Event.@Nullable ApplicationStarted opening;

  EventBus(ApplicationStatus status, Accumulators accumulators, ThreadDumps threadDumps) {
    this.threadDumps = threadDumps;
    this.status = status;
    this.accumulators = accumulators;
    report = new AccumulatorReport(accumulators);
    first.run(() -> Optional.ofNullable(opening).ifPresent(this::dispatch));
  }

  @Override
  public ApplicationStatus status() {
    return status;
  }

  @Override
  public void add(Listener listener) {
    flush();
    EventQueue queue = new EventQueue(listener);
    queue.start();
    synchronized (underWay) {
      others.add(queue);
      if (listener instanceof DetailListener detail) {
        List<Event> beginnings = List.copyOf(underWay.values());
        queue.run(() -> beginnings.forEach(detail::missed));
        detailed.put(queue, new RunningTotals(accumulators));
      }
    }
  }

  @Override
  public void remove(Listener listener) {
    flush();
    for (EventQueue queue : List.copyOf(others)) {
      if (queue.listener().equals(listener) && others.remove(queue)) {
        detailed.remove(queue);
        queue.muteIfCaller();
        queue.close(null);
        queue.awaitClosed();
      }
    }
  }

  @Override
  public CompletableFuture<?> visit(Consumer<Listener> action) {
    flush();
    return CompletableFuture.allOf(
        others.stream().map(queue -> queue.visit(action)).toArray(CompletableFuture<?>[]::new));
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
  public List<ThreadStack> threadsOf(String executor) {
    return threadDumps.of(executor);
  }

  @Override
  public List<AccumulatorValue> namedAccumulators() {
    return accumulators.named();
  }

  @Override
  public void announceSummary(String text) {
    summary = text;
  }

  String summary() {
    return summary;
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
      first.run(
          () -> {
            detail(updates);
            dispatch(report.annotate(event, updates));
          });
    }
  }

  /** A job's local properties, with what the listeners ask of its tasks. */
  Map<String, String> withRequests(Map<String, String> properties) {
    if (detailed.isEmpty()) {
      return properties;
    }
    Map<String, String> all = new HashMap<>(properties);
    all.put(TaskMetrics.MEASURE_CPU, "true");
    return Map.copyOf(all);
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
    if (opening != null) {
      first.flush();
    }
  }

  /** Delivers what is waiting and the last event, if the bus was opened, and closes listeners. */
  void close(Event.@Nullable ApplicationEnded last) {
    if (opening == null) {
      first.start();
    }
    first.close(last);
    first.awaitClosed();
    others.forEach(queue -> queue.close(null));
    others.forEach(EventQueue::awaitClosed);
  }

  private void detail(List<byte[]> updates) {
    if (accumulators.anyNamed()) {
      detailed.forEach(
          (queue, totals) -> {
            if (queue.hasRoom()) {
              queue.run(() -> ((DetailListener) queue.listener()).accumulated(totals.add(updates)));
            }
          });
    }
  }

  private void dispatch(Event event) {
    if (opening != null) {
      synchronized (underWay) {
        track(event);
        for (EventQueue queue : others) {
          queue.offer(event);
        }
      }
      status.on(event);
    }
  }

  private void track(Event event) {
    if (event instanceof Event.StageSubmitted submitted) {
      underWay.put(submitted.stage().id(), event);
    } else if (event instanceof Event.StageEnded ended) {
      underWay.remove(ended.stage().id());
    } else if (event instanceof Event.ExecutorAdded added) {
      underWay.put(added.executor().address().id(), event);
    } else if (event instanceof Event.ExecutorRemoved removed) {
      underWay.remove(removed.executor());
    }
  }

  private final class Dispatcher implements Listener {
    @Override
    public void on(Event event) {
      dispatch(event instanceof Event.StageEnded stage ? report.annotate(stage) : event);
    }

    @Override
    public void close() {
      status.close();
    }
  }
}
