package bulti.driver;

import bulti.core.closure.Closures;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.status.Abbreviation;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The application's accumulators. Updates are merged by the threads that wait for jobs. */
public final class Accumulators {
  private static final int MOST_NAMED = 20;
  private static final int LONGEST_TEXT = 1000;

  private final ClassLoader loader;
  private final ContextCleaner cleaner;
  private final AtomicLong nextId = new AtomicLong();
  private final Map<Long, WeakReference<Accumulator>> registered = new ConcurrentHashMap<>();
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private final Map<Integer, Throwable> failures = new HashMap<>();
  private volatile boolean anyNamed;

  /** The first named accumulators as last seen, since they may be collected before the end. */
  private final Map<Long, AccumulatorValue> named = new TreeMap<>();

  private final Set<Long> changed = new HashSet<>();

  private record Arrival(int job, List<byte[]> updates) {}

  Accumulators(ClassLoader loader, ContextCleaner cleaner) {
    this.loader = loader;
    this.cleaner = cleaner;
  }

  /** Gives the accumulator an id, and holds it weakly. */
  public long register(Accumulator accumulator) {
    long id = nextId.getAndIncrement();
    registered.put(id, new WeakReference<>(accumulator));
    cleaner.whenUnreachable(accumulator, () -> registered.remove(id));
    String name = accumulator.name();
    if (name != null) {
      anyNamed = true;
      remember(id, name);
    }
    return id;
  }

  private synchronized void remember(long id, String name) {
    if (named.size() < MOST_NAMED) {
      named.put(id, new AccumulatorValue(id, name, "nothing added"));
    }
  }

  /** Notes the values that a job has left. */
  synchronized void jobEnded() {
    for (long id : changed) {
      Accumulator accumulator = find(id);
      AccumulatorValue earlier = named.get(id);
      if (accumulator != null && earlier != null) {
        named.put(id, new AccumulatorValue(id, earlier.name(), text(accumulator::value)));
      }
    }
    changed.clear();
  }

  synchronized List<AccumulatorValue> named() {
    changed.addAll(named.keySet());
    jobEnded();
    return List.copyOf(named.values());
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

  boolean anyNamed() {
    return anyNamed;
  }

  @Nullable Accumulator find(long id) {
    WeakReference<Accumulator> reference = registered.get(id);
    return reference == null ? null : reference.get();
  }

  AccumulatorUpdate read(byte[] update) throws IOException {
    return (AccumulatorUpdate) Closures.deserialize(update, loader);
  }

  /** Adds the update to its accumulator's sum, which may take it over, if that has a name. */
  synchronized void addIfNamed(AccumulatorUpdate update, Map<Long, AccumulatorUpdate> sums) {
    Accumulator accumulator = find(update.accumulatorId());
    if (accumulator != null && accumulator.name() != null) {
      sums.merge(update.accumulatorId(), update, accumulator::combine);
    }
  }

  /** Takes a task's updates without running any user code. */
  void arrived(int job, List<byte[]> updates) {
    arrivals.add(new Arrival(job, updates));
  }

  /**
   * Merges all that has arrived, for any job, since jobs share stages.
   *
   * @return what merging one of this job's updates threw, if anything
   */
  synchronized @Nullable Throwable merge(int job) {
    for (Arrival arrival = arrivals.poll(); arrival != null; arrival = arrivals.poll()) {
      for (byte[] bytes : arrival.updates) {
        try {
          AccumulatorUpdate update = read(bytes);
          Accumulator accumulator = find(update.accumulatorId());
          if (accumulator != null) {
            accumulator.merge(update);
            changed.add(update.accumulatorId());
          }
        } catch (Exception | LinkageError e) {
          failures.putIfAbsent(arrival.job, e);
        }
      }
    }
    return failures.remove(job);
  }
}
