package bulti.driver.status;

import bulti.core.task.TaskMetrics;

/** What is measured of each task. */
public enum Metric {
  RUN_MILLIS,
  GC_MILLIS,
  INPUT_BYTES,
  INPUT_RECORDS,
  RECORDS_IN,
  OUTPUT_BYTES,
  OUTPUT_RECORDS,
  SHUFFLE_READ_BYTES,
  SHUFFLE_REMOTE_BYTES,
  SHUFFLE_READ_RECORDS,
  FETCH_WAIT_MILLIS,
  SHUFFLE_WRITTEN_BYTES,
  SHUFFLE_WRITTEN_RECORDS,
  SPILLED_BYTES,
  PEAK_MEMORY_BYTES,
  RESULT_BYTES;

  static final Metric[] ALL = values();

  public long of(TaskMetrics task) {
    return switch (this) {
      case RUN_MILLIS -> task.runNanos / 1_000_000;
      case GC_MILLIS -> task.gcMillis;
      case INPUT_BYTES -> task.inputBytes;
      case INPUT_RECORDS -> task.inputRecords;
      case RECORDS_IN -> Math.max(task.inputRecords + task.shuffleReadRecords, task.groupedRecords);
      case OUTPUT_BYTES -> task.outputBytes;
      case OUTPUT_RECORDS -> task.outputRecords;
      case SHUFFLE_READ_BYTES -> task.shuffleLocalBytes + task.shuffleRemoteBytes;
      case SHUFFLE_REMOTE_BYTES -> task.shuffleRemoteBytes;
      case SHUFFLE_READ_RECORDS -> task.shuffleReadRecords;
      case FETCH_WAIT_MILLIS -> task.fetchWaitNanos / 1_000_000;
      case SHUFFLE_WRITTEN_BYTES -> task.shuffleWrittenBytes;
      case SHUFFLE_WRITTEN_RECORDS -> task.shuffleWrittenRecords;
      case SPILLED_BYTES -> task.spilledBytes;
      case PEAK_MEMORY_BYTES -> task.peakMemoryBytes;
      case RESULT_BYTES -> task.resultBytes;
    };
  }
}
