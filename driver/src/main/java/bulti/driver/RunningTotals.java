package bulti.driver;

import bulti.core.function.Rethrow;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.event.DetailListener.Addition;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Sums named accumulators for one listener, on its thread and from copies of its own. */
final class RunningTotals {
  private final Accumulators accumulators;
  private final Map<Long, AccumulatorUpdate> totals = new HashMap<>();

  RunningTotals(Accumulators accumulators) {
    this.accumulators = accumulators;
  }

  /** Takes in one task's updates. */
  List<Addition> add(List<byte[]> updates) {
    totals.keySet().removeIf(id -> accumulators.find(id) == null);
    Map<Long, AccumulatorUpdate> ofTask = new TreeMap<>();
    // A sum may take over and change an update, so each of the two reads its own.
    addTo(ofTask, updates);
    addTo(totals, updates);
    List<Addition> additions = new ArrayList<>();
    ofTask.forEach(
        (id, update) -> {
          Accumulator accumulator = accumulators.find(id);
          if (accumulator != null) {
            synchronized (accumulators) {
              additions.add(
                  new Addition(
                      id,
                      Objects.requireNonNull(accumulator.name()),
                      accumulator.valueOf(update),
                      accumulator.valueOf(Objects.requireNonNull(totals.get(id)))));
            }
          }
        });
    return additions;
  }

  private void addTo(Map<Long, AccumulatorUpdate> sums, List<byte[]> updates) {
    for (byte[] bytes : updates) {
      try {
        accumulators.addIfNamed(accumulators.read(bytes), sums);
      } catch (IOException e) {
        throw Rethrow.unchecked(e);
      }
    }
  }
}
