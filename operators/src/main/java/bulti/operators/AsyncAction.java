package bulti.operators;

import bulti.core.function.Rethrow;
import bulti.core.jvm.Threads;
import bulti.driver.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An action that runs on a thread of its own. Cancelling it cancels its jobs. */
public class AsyncAction<T extends @Nullable Object> extends CompletableFuture<T> {
  private final CompletableFuture<Boolean> underWay = new CompletableFuture<>();
  private final List<Job> jobs = new ArrayList<>();

  private @Nullable String cancellation;

  protected AsyncAction() {}

  /** Returns once the action has submitted its first job. What it throws sooner is thrown here. */
  protected final void start(ApiCall call, Function<ApiCall, T> action) {
    Threads.startDaemon("bulti-action", () -> run(call, action));
    try {
      underWay.join();
    } catch (CompletionException e) {
      throw Rethrow.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  public synchronized List<Integer> jobIds() {
    return jobs.stream().map(Job::id).toList();
  }

  @Override
  public synchronized boolean cancel(boolean interrupt) {
    if (isDone() || !super.cancel(interrupt)) {
      return false;
    }
    cancelJobs("because its future was cancelled");
    return true;
  }

  /** Cancels the action's jobs, later ones too. The action then fails as they do. */
  public synchronized void cancelJobs(String reason) {
    cancellation = reason;
    jobs.forEach(job -> job.cancel(reason));
  }

  synchronized void submitted(Job job) {
    jobs.add(job);
    if (cancellation != null) {
      job.cancel(cancellation);
    }
    underWay.complete(true);
  }

  private void run(ApiCall call, Function<ApiCall, T> action) {
    try {
      complete(action.apply(call.in(this)));
      underWay.complete(true);
    } catch (Throwable failure) {
      completeExceptionally(failure);
      underWay.completeExceptionally(failure);
    }
  }
}
