package bulti.driver;

import bulti.driver.event.AccumulatorValue;
import bulti.driver.status.Abbreviation;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongFunction;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The first named accumulators as last seen, since they may be collected before the application
 * ends. Guarded by the lock of {@link Accumulators}.
 */
final class AccumulatorTexts {
  private static final int MOST_NAMED = 20;
  private static final int LONGEST_TEXT = 1000;

  private final Map<Long, AccumulatorValue> lastSeen = new TreeMap<>();
  private final Set<Long> changed = new HashSet<>();
  private final LongFunction<@Nullable Accumulator> living;

  AccumulatorTexts(LongFunction<@Nullable Accumulator> living) {
    this.living = living;
  }

  /** No job fails for a text that it did not ask for. */
  static String text(Supplier<@Nullable Object> value) {
    try {
      return Abbreviation.of(String.valueOf(value.get()), LONGEST_TEXT);
    } catch (RuntimeException e) {
      return e.toString();
    }
  }

  static boolean isCut(String text) {
    return text.length() >= LONGEST_TEXT - 1;
  }

  void add(long id, String name) {
    if (lastSeen.size() < MOST_NAMED) {
      lastSeen.put(id, new AccumulatorValue(id, name, "nothing added"));
    }
  }

  /** A collection that has outgrown its text is not printed whole after every job. */
  void changed(long id) {
    AccumulatorValue earlier = lastSeen.get(id);
    if (earlier != null && !isCut(earlier.total())) {
      changed.add(id);
    }
  }

  void noteChanges() {
    for (long id : changed) {
      Accumulator accumulator = living.apply(id);
      AccumulatorValue earlier = lastSeen.get(id);
      if (accumulator != null && earlier != null) {
        lastSeen.put(id, new AccumulatorValue(id, earlier.name(), text(accumulator::value)));
      }
    }
    changed.clear();
  }

  List<AccumulatorValue> latest() {
    changed.addAll(lastSeen.keySet());
    noteChanges();
    return List.copyOf(lastSeen.values());
  }
}
