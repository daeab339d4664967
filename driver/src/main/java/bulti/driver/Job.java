package bulti.driver;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** A submitted job. Call {@link #await} or {@link #future}, once. */
public final class Job {
  public int id() { throw new UnsupportedOperationException(); }
  /**
   * Waits for the end, decoding results on this thread. An interrupt cancels the job and passes
   * through as an undeclared {@link InterruptedException}.
   *
   * @return each partition's records in the order of the request; nothing if they were streamed
   * @throws JobFailedException if it failed or was cancelled
   */
  public List<List<@Nullable Object>> await() { throw new UnsupportedOperationException(); }
  /** Runs {@link #await} on a thread of the engine's. */
  public CompletableFuture<List<List<@Nullable Object>>> future() { throw new UnsupportedOperationException(); }
  /** The job fails with "Job N cancelled " and the reason. */
  public void cancel(String reason) { throw new UnsupportedOperationException(); }
}
