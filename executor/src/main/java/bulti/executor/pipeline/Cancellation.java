package bulti.executor.pipeline;

import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Stops a running task at its next record. */
public final class Cancellation {
  private volatile @Nullable String reason;

  public void cancel(String why) {
    reason = why;
  }

  /** Why the task was cancelled, or null. */
  public @Nullable String reason() {
    return reason;
  }

  /** Throws if the task was cancelled. */
  public void check() {
    if (reason != null) {
      throw new CancellationException(reason);
    }
  }
}
