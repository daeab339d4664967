package bulti.driver;

import bulti.core.task.AccumulatorUpdate;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds the values of named accumulators to events, on the listeners' thread. */
final class AccumulatorReport {
  private static final int MAX_TEXT = 1000;

  private final Accumulators accumulators;

  /** For each running stage, the sum of its updates to each accumulator. */
  private final Map<Integer, Map<Long, AccumulatorUpdate>> totals = new HashMap<>();

  AccumulatorReport(Accumulators accumulators) {
    this.accumulators = accumulators;
  }

  Event.TaskEnded annotate(Event.TaskEnded event, List<byte[]> updates) {
    if (!accumulators.anyNamed()) {
      return event;
    }
    Map<Long, AccumulatorUpdate> total =
        totals.computeIfAbsent(event.task().stage(), stage -> new TreeMap<>());
    List<AccumulatorValue> values = new ArrayList<>();
    try {
      Map<Long, AccumulatorUpdate> ofTask = new TreeMap<>();
      for (byte[] bytes : updates) {
        accumulators.addIfNamed(accumulators.read(bytes), ofTask);
      }
      for (AccumulatorUpdate update : ofTask.values()) {
        describe(update, values);
        accumulators.addIfNamed(update, total);
      }
    } catch (Exception | LinkageError e) {
      // The job fails with this when it merges the update; the event only goes without.
    }
    return new Event.TaskEnded(
        event.time(),
        event.task(),
        event.ending(),
        event.reason(),
        event.exception(),
        event.metrics(),
        List.copyOf(values));
  }

  Event.StageEnded annotate(Event.StageEnded event) {
    Map<Long, AccumulatorUpdate> total = totals.remove(event.stage().id());
    if (total == null) {
      return event;
    }
    List<AccumulatorValue> values = new ArrayList<>();
    for (AccumulatorUpdate update : total.values()) {
      describe(update, values);
    }
    return new Event.StageEnded(
        event.time(), event.stage(), event.attempt(), event.failure(), List.copyOf(values));
  }

  /** Adds the update to {@code values} if its accumulator has a name. */
  private void describe(AccumulatorUpdate update, List<AccumulatorValue> values) {
    Accumulator accumulator = accumulators.find(update.accumulatorId());
    synchronized (accumulators) {
      String name = accumulator == null ? null : accumulator.name();
      if (accumulator == null || name == null) {
        return;
      }
      String text;
      try {
        text = String.valueOf(accumulator.valueOf(update));
      } catch (RuntimeException e) {
        text = e.toString();
      }
      values.add(
          new AccumulatorValue(
              update.accumulatorId(),
              name,
              text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text));
    }
  }
}
