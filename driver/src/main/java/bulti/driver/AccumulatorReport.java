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
  private final Accumulators accumulators;

  /** For each running stage, the sum of its updates to each accumulator. */
  private final Map<Integer, Map<Long, Total>> totals = new HashMap<>();

  private record Total(AccumulatorUpdate sum, AccumulatorValue shown) {}

  AccumulatorReport(Accumulators accumulators) {
    this.accumulators = accumulators;
  }

  Event.TaskEnded annotate(Event.TaskEnded event, List<byte[]> updates) {
    if (!accumulators.anyNamed()) {
      return event;
    }
    Map<Long, Total> total = totals.computeIfAbsent(event.task().stage(), stage -> new TreeMap<>());
    List<AccumulatorValue> values = new ArrayList<>();
    try {
      Map<Long, AccumulatorUpdate> ofTask = new TreeMap<>();
      for (byte[] bytes : updates) {
        accumulators.addIfNamed(accumulators.read(bytes), ofTask);
      }
      for (AccumulatorUpdate update : ofTask.values()) {
        addToStage(update, total, values);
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
    Map<Long, Total> total = totals.remove(event.stage().id());
    if (total == null) {
      return event;
    }
    List<AccumulatorValue> values = new ArrayList<>();
    for (Total each : total.values()) {
      values.add(each.shown);
    }
    return new Event.StageEnded(
        event.time(), event.stage(), event.attempt(), event.failure(), List.copyOf(values));
  }

  private void addToStage(
      AccumulatorUpdate update, Map<Long, Total> totals, List<AccumulatorValue> values) {
    long id = update.accumulatorId();
    Accumulator accumulator = accumulators.find(id);
    synchronized (accumulators) {
      String name = accumulator == null ? null : accumulator.name();
      if (accumulator == null || name == null) {
        return;
      }
      String own = AccumulatorTexts.text(() -> accumulator.valueOf(update));
      Total earlier = totals.get(id);
      AccumulatorUpdate sum = earlier == null ? update : accumulator.combine(earlier.sum, update);
      // A growing collection is not printed whole after every task.
      String total =
          earlier != null && AccumulatorTexts.isCut(earlier.shown.total())
              ? earlier.shown.total()
              : AccumulatorTexts.text(() -> accumulator.valueOf(sum));
      totals.put(id, new Total(sum, new AccumulatorValue(id, name, total)));
      values.add(new AccumulatorValue(id, name, own, total));
    }
  }
}
