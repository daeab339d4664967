package bulti.driver.status;

import bulti.core.message.RemoteFailure;
import bulti.core.task.TaskMetrics;
import bulti.core.task.TaskMetrics.HeavyKey;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import bulti.driver.event.TaskEnding;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** One attempt at a stage. Its totals count every task, also those that are no longer kept. */
public final class StageStatus {
  /** The quantiles of a {@link #spread}. */
  public static final List<Double> QUARTILES = List.of(0.0, 0.25, 0.5, 0.75, 1.0);

  private static final int MOST_DATASETS = 40;
  private static final int MOST_KEYS = 3;

  /** The running jobs that wait for it. */
  final List<JobStatus> jobs = new ArrayList<>(1);

  private final StageInfo info;
  private final int datasets;
  private final int attempt;
  private final int planned;
  private final Span span = new Span();
  private final Totals totals = new Totals();
  private final List<HeavyKey> heavyKeys = new ArrayList<>();
  private List<TaskStatus> tasks = new ArrayList<>();
  private long weight;
  private @Nullable Map<Metric, long[]> lastSpread;
  private @Nullable TaskStatus largest;
  private @Nullable String firstTrace;
  private final Map<Long, AccumulatorValue> accumulators = new TreeMap<>();
  private @Nullable Repetition repetition;

  /** What the tasks that measured it spent on a dataset that an earlier stage computed too. */
  public record Repetition(int dataset, long nanos, long runNanos) {}

  StageStatus(StageInfo stage, int attempt, int planned) {
    this.datasets = stage.datasets().size();
    this.info = outline(stage);
    this.attempt = attempt;
    this.planned = planned;
  }

  /** A stage of thousands of datasets is kept as its two ends. */
  private static StageInfo outline(StageInfo stage) {
    List<PlanNodeInfo> all = stage.datasets();
    if (all.size() <= MOST_DATASETS) {
      return stage;
    }
    List<PlanNodeInfo> ends = new ArrayList<>();
    for (int index = 0; index < MOST_DATASETS; index++) {
      PlanNodeInfo each =
          all.get(index < MOST_DATASETS / 2 ? index : all.size() - MOST_DATASETS + index);
      ends.add(
          new PlanNodeInfo(
              each.id(), each.site(), each.name(), each.storage(), each.partitions(), List.of()));
    }
    return new StageInfo(
        stage.id(), stage.site(), stage.tasks(), stage.writesShuffle(), stage.parents(), ends);
  }

  void keep(TaskStatus task) {
    tasks.add(task);
    weight++;
  }

  /** Returns how much more the kept tasks weigh. */
  long taskEnded(TaskStatus task, Event.TaskEnded event, boolean kept) {
    RemoteFailure exception = event.exception();
    if (exception != null && firstTrace == null) {
      firstTrace = Abbreviation.ofTrace(exception.trace());
    }
    if (event.ending() == TaskEnding.SUCCEEDED) {
      if (largest == null || task.recordsRead() > largest.recordsRead()) {
        largest = task;
      }
      TaskMetrics metrics = event.metrics();
      if (metrics.repeatedNanos > 0) {
        Repetition known = repetition == null ? new Repetition(0, 0, 0) : repetition;
        repetition =
            new Repetition(
                metrics.repeatedDataset,
                known.nanos + metrics.repeatedNanos,
                known.runNanos + metrics.runNanos);
      }
      for (AccumulatorValue added : task.accumulators()) {
        accumulators.put(added.id(), added);
      }
      HeavyKey key = event.metrics().heaviestKey;
      if (key != null && !heavyKeys.contains(key)) {
        heavyKeys.add(key);
        heavyKeys.sort(Comparator.comparingLong(HeavyKey::records).reversed());
        heavyKeys.subList(Math.min(MOST_KEYS, heavyKeys.size()), heavyKeys.size()).clear();
      }
    }
    long more = kept && lastSpread == null ? task.weight() - 1 : 0;
    weight += more;
    return more;
  }

  void finish(Event.StageEnded event) {
    span.finish(event.time(), event.failure());
    for (AccumulatorValue total : TaskStatus.clip(event.accumulators())) {
      accumulators.put(total.id(), total);
    }
    jobs.clear();
  }

  long weight() {
    return weight;
  }

  /** Keeps only the spread of the tasks. */
  void forgetTasks() {
    Map<Metric, long[]> spread = new EnumMap<>(Metric.class);
    for (Metric metric : Metric.ALL) {
      spread.put(metric, spread(metric));
    }
    lastSpread = spread;
    tasks = new ArrayList<>();
    weight = 0;
  }

  /** The {@link #QUARTILES} of a metric over the successful tasks. */
  public long[] spread(Metric metric) {
    long[] kept = lastSpread == null ? null : lastSpread.get(metric);
    return kept != null ? kept : quantiles(metric, QUARTILES);
  }

  /** Quantiles over the successful tasks that are kept; zeros if there are none. */
  public long[] quantiles(Metric metric, List<Double> quantiles) {
    long[] values = new long[tasks.size()];
    int count = 0;
    for (TaskStatus task : tasks) {
      if (task.ending() == TaskEnding.SUCCEEDED) {
        values[count++] = task.of(metric);
      }
    }
    Arrays.sort(values, 0, count);
    long[] found = new long[quantiles.size()];
    for (int index = 0; index < found.length && count > 0; index++) {
      found[index] = values[Math.min((int) (quantiles.get(index) * count), count - 1)];
    }
    return found;
  }

  public int id() {
    return info.id();
  }

  /** Its list of datasets may lack the middle. */
  public StageInfo info() {
    return info;
  }

  /** How many datasets it has in truth. */
  public int datasets() {
    return datasets;
  }

  public int attempt() {
    return attempt;
  }

  /** How many partitions the attempt set out to compute. */
  public int planned() {
    return planned;
  }

  public Span span() {
    return span;
  }

  public Totals totals() {
    return totals;
  }

  /** The tasks that are kept, in the order of their launch. */
  public List<TaskStatus> tasks() {
    return Collections.unmodifiableList(tasks);
  }

  /** The successful task that read the most records. */
  public @Nullable TaskStatus largest() {
    return largest;
  }

  /** Users' data, heaviest first: only for a viewer who may see keys. */
  public List<HeavyKey> heavyKeys() {
    return List.copyOf(heavyKeys);
  }

  /** The stack trace of the first task that threw. */
  public @Nullable String firstTrace() {
    return firstTrace;
  }

  /** The named accumulators that its tasks have added to, each with its total so far. */
  public List<AccumulatorValue> accumulators() {
    return List.copyOf(accumulators.values());
  }

  public @Nullable Repetition repetition() {
    return repetition;
  }

  /** The first task launched that still runs, or that was killed when the stage ended. */
  public Optional<TaskStatus> oldestUnfinished() {
    return tasks.stream()
        .filter(
            task ->
                task.ending() == null || (task.ending() == TaskEnding.KILLED && span.hasEnded()))
        .findFirst();
  }
}
