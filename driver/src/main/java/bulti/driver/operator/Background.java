package bulti.driver.operator;

import bulti.core.function.Rethrow;
import bulti.driver.Job;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An action that runs on a thread of its own. Cancelling it cancels its jobs. */
public final class Background<T extends @Nullable Object> implements Future<T> {
  private final CompletableFuture<T> result = new CompletableFuture<>();
  private final CompletableFuture<Boolean> underWay = new CompletableFuture<>();
  private final List<Job> jobs = new ArrayList<>();

  private Background() {}

  /** Returns once the action has submitted its first job. What it throws sooner is thrown here. */
  public static <T extends @Nullable Object> Background<T> start(
      Call call, Function<Call, T> action) {
    Background<T> background = new Background<>();
    Thread thread = new Thread(() -> background.run(call, action), "bulti-action");
    thread.setDaemon(true);
    thread.start();
    try {
      background.underWay.join();
    } catch (CompletionException e) {
      throw Rethrow.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
    return background;
  }

  public synchronized List<Integer> jobIds() {
    return jobs.stream().map(Job::id).toList();
  }

  /** The outcome, for those who would rather be called than wait. */
  public CompletableFuture<T> outcome() {
    return result.copy();
  }

  @Override
  public synchronized boolean cancel(boolean interrupt) {
    if (result.isDone() || !result.cancel(interrupt)) {
      return false;
    }
    jobs.forEach(Background::cancelJob);
    return true;
  }

  @Override
  public boolean isCancelled() {
    return result.isCancelled();
  }

  @Override
  public boolean isDone() {
    return result.isDone();
  }

  @Override
  public T get() throws InterruptedException, ExecutionException {
    return result.get();
  }

  @Override
  public T get(long timeout, TimeUnit unit)
      throws InterruptedException, ExecutionException, TimeoutException {
    return result.get(timeout, unit);
  }

  synchronized void submitted(Job job) {
    jobs.add(job);
    if (result.isCancelled()) {
      cancelJob(job);
    }
    underWay.complete(true);
  }

  private void run(Call call, Function<Call, T> action) {
    try {
      result.complete(action.apply(call.in(this)));
      underWay.complete(true);
    } catch (Throwable failure) {
      result.completeExceptionally(failure);
      underWay.completeExceptionally(failure);
    }
  }

  private static void cancelJob(Job job) {
    job.cancel("because its future was cancelled");
  }
}
