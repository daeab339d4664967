package bulti.core.task;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The counters of one attempt. Its thread writes them; others read them after it has ended. */
public final class TaskMetrics implements Serializable {
  private static final long serialVersionUID = 1;

  /** The local property of a job whose tasks are to measure their CPU time. */
  public static final String MEASURE_CPU = "spark.bulti.measureCpu";

  public long runNanos;
  public long cpuNanos;

  /** The part of the two times above that passed before the task had its code. */
  public long setUpNanos;

  public long setUpCpuNanos;
  public long gcMillis;
  public long inputBytes;
  public long inputRecords;
  public long outputBytes;
  public long outputRecords;
  public long shuffleLocalBytes;
  public long shuffleRemoteBytes;
  public long shuffleLocalRanges;
  public long shuffleRemoteRanges;
  public long shuffleReadRecords;
  public long fetchWaitNanos;
  public long shuffleWrittenBytes;
  public long shuffleWrittenRecords;
  public long shuffleWriteNanos;
  public long spilledBytes;
  public long peakMemoryBytes;
  public long resultBytes;

  /** The dataset for which the attempt grouped the most pairs, and how many those were. */
  public int groupedDataset;

  public long groupedRecords;

  /** A dataset that an earlier stage computed too, and the time that this attempt spent on it. */
  public int repeatedDataset;

  /** Zero in most attempts, since only a sample of them measure it. */
  public long repeatedNanos;

  /** The largest group that the attempt formed, if one stood out. */
  public @Nullable HeavyKey heaviestKey;

  /** Makes this the sum of both, peaks too. */
  public void add(TaskMetrics other) {
    runNanos += other.runNanos;
    cpuNanos += other.cpuNanos;
    setUpNanos += other.setUpNanos;
    setUpCpuNanos += other.setUpCpuNanos;
    gcMillis += other.gcMillis;
    inputBytes += other.inputBytes;
    inputRecords += other.inputRecords;
    outputBytes += other.outputBytes;
    outputRecords += other.outputRecords;
    shuffleLocalBytes += other.shuffleLocalBytes;
    shuffleRemoteBytes += other.shuffleRemoteBytes;
    shuffleLocalRanges += other.shuffleLocalRanges;
    shuffleRemoteRanges += other.shuffleRemoteRanges;
    shuffleReadRecords += other.shuffleReadRecords;
    fetchWaitNanos += other.fetchWaitNanos;
    shuffleWrittenBytes += other.shuffleWrittenBytes;
    shuffleWrittenRecords += other.shuffleWrittenRecords;
    shuffleWriteNanos += other.shuffleWriteNanos;
    spilledBytes += other.spilledBytes;
    peakMemoryBytes += other.peakMemoryBytes;
    resultBytes += other.resultBytes;
  }

  /** A key and its number of records. The key is users' data: it never enters a log or a report. */
  public record HeavyKey(String key, long records) implements Serializable {
    @Override
    public String toString() {
      return "a key with " + records + " records";
    }
  }
}
