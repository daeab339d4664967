package bulti.driver;

import bulti.core.closure.Closures;
import bulti.core.task.AccumulatorUpdate;
import bulti.driver.event.AccumulatorValue;
import java.io.IOException;
import java.lang.ref.WeakReference;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The application's accumulators. Updates are merged by the threads that wait for jobs. */
public final class Accumulators {
  private final ClassLoader loader;
  private final ContextCleaner cleaner;
  private final AtomicLong nextId = new AtomicLong();
  private final Map<Long, WeakReference<Accumulator>> registered = new ConcurrentHashMap<>();
  private final Queue<Arrival> arrivals = new ConcurrentLinkedQueue<>();
  private final Map<Integer, Throwable> failures = new HashMap<>();
  private final AccumulatorTexts texts = new AccumulatorTexts(this::find);
  private volatile boolean anyNamed;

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
      synchronized (this) {
        texts.add(id, name);
      }
    }
    return id;
  }

  /** Notes the values that a job has left. */
  synchronized void jobEnded() {
    texts.noteChanges();
  }

  synchronized List<AccumulatorValue> named() {
    return texts.latest();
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
            texts.changed(update.accumulatorId());
          }
        } catch (Exception | LinkageError e) {
          failures.putIfAbsent(arrival.job, e);
        }
      }
    }
    return failures.remove(job);
  }
}
