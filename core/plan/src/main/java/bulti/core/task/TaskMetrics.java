package bulti.core.task;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** The counters of one attempt. Its thread writes them; others read them after it has ended. */
public final class TaskMetrics implements Serializable {
  private static final long serialVersionUID = 1;

  public long runNanos;
  public long gcMillis;
  public long inputBytes;
  public long inputRecords;
  public long outputBytes;
  public long outputRecords;
  public long shuffleLocalBytes;
  public long shuffleRemoteBytes;
  public long shuffleReadRecords;
  public long fetchWaitNanos;
  public long shuffleWrittenBytes;
  public long shuffleWrittenRecords;
  public long spilledBytes;
  public long peakMemoryBytes;
  public long resultBytes;

  /** The largest group that the attempt formed, if one stood out. */
  public @Nullable HeavyKey heaviestKey;

  /** A key and its number of records. The key is users' data: it never enters a log or a report. */
  public record HeavyKey(String key, long records) implements Serializable {
    @Override
    public String toString() {
      return "a key with " + records + " records";
    }
  }
}
