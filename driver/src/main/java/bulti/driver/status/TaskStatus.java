package bulti.driver.status;

import bulti.core.task.TaskMetrics;
import bulti.driver.event.AccumulatorValue;
import bulti.driver.event.Event;
import bulti.driver.event.TaskEnding;
import bulti.driver.event.TaskInfo;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One attempt at one partition. */
public final class TaskStatus {
  private static final TaskMetrics NOTHING = new TaskMetrics();
  private static final int LONGEST_REASON = 300;
  private static final int LONGEST_VALUE = 100;
  private static final int MOST_ACCUMULATORS = 50;

  private final TaskInfo info;
  private long end;
  private @Nullable TaskEnding ending;
  private String reason = "";
  private TaskMetrics metrics = NOTHING;
  private List<AccumulatorValue> accumulators = List.of();

  TaskStatus(TaskInfo info) {
    this.info = info;
  }

  void finish(Event.TaskEnded event) {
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
      String text = Abbreviation.of(value.value(), LONGEST_VALUE);
      clipped.add(new AccumulatorValue(value.id(), value.name(), text));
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

  /** From files and from shuffles. */
  public long recordsRead() {
    return metrics.inputRecords + metrics.shuffleReadRecords;
  }

  public List<AccumulatorValue> accumulators() {
    return accumulators;
  }
}
