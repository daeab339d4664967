package bulti.driver.status;

import bulti.core.task.TaskMetrics;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** One attempt at one partition. */
public final class TaskStatus {
  private static final TaskMetrics NOTHING = new TaskMetrics();
  private static final int LONGEST_REASON = 600;
  private static final int LONGEST_VALUE = 100;
  private static final int MOST_ACCUMULATORS = 50;

  private final TaskInfo info;
  private long end;
  private @Nullable TaskEnding ending;
  private String reason = "";
  private Event.@Nullable TaskSampled sample;
  private TaskMetrics metrics = NOTHING;
  private List<AccumulatorValue> accumulators = List.of();

  TaskStatus(TaskInfo info) {
    this.info = info;
  }

  void sampled(Event.TaskSampled latest) {
    sample = latest;
  }

  void finish(Event.TaskEnded event) {
    sample = event.ending() == TaskEnding.SUCCEEDED ? null : sample;
    end = event.time();
    ending = event.ending();
    reason = Abbreviation.of(event.reason(), LONGEST_REASON);
    metrics = event.metrics();
    accumulators = clip(event.accumulators());
  }

  static List<AccumulatorValue> clip(List<AccumulatorValue> values) {
    if (values.isEmpty()) {
      return List.of();
    }
    List<AccumulatorValue> clipped = new ArrayList<>();
    for (AccumulatorValue value : values.subList(0, Math.min(values.size(), MOST_ACCUMULATORS))) {
      clipped.add(
          new AccumulatorValue(
              value.id(),
              value.name(),
              Abbreviation.of(value.value(), LONGEST_VALUE),
              Abbreviation.of(value.total(), LONGEST_VALUE)));
    }
    return List.copyOf(clipped);
  }

  /** Every metric, by its ordinal. */
  long[] measure() {
    long[] values = new long[Metric.ALL.length];
    for (int index = 0; index < values.length; index++) {
      values[index] = Metric.ALL[index].of(metrics);
    }
    return values;
  }

  /** About how much memory it takes, where a plain task counts one. */
  int weight() {
    return 1 + accumulators.size() / 2 + (reason.isEmpty() ? 0 : 1);
  }

  public TaskInfo info() {
    return info;
  }

  /** Null while it runs. */
  public @Nullable TaskEnding ending() {
    return ending;
  }

  /** The end, or {@code now} while it runs. */
  public long end(long now) {
    return ending == null ? now : end;
  }

  public long millis(long now) {
    return Math.max(0, end(now) - info.launchTime());
  }

  public String reason() {
    return reason;
  }

  public long of(Metric metric) {
    return metric.of(metrics);
  }

  /** From files and from shuffles, or else what it grouped from a cache. */
  public long recordsRead() {
    return of(Metric.RECORDS_IN);
  }

  /** The dataset whose grouping took most of the records, if there is one. */
  public OptionalInt mainGrouping() {
    return 2 * metrics.groupedRecords > recordsRead()
        ? OptionalInt.of(metrics.groupedDataset)
        : OptionalInt.empty();
  }

  /** Whether it ended badly of its own accord, and was not killed. */
  public boolean hasFailed() {
    return ending != null && ending != TaskEnding.SUCCEEDED && ending != TaskEnding.KILLED;
  }

  /** The latest look at it, if it ran for long and has not succeeded. */
  public Event.@Nullable TaskSampled sample() {
    return sample;
  }

  public List<AccumulatorValue> accumulators() {
    return accumulators;
  }
}
