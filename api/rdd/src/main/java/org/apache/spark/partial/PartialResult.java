package org.apache.spark.partial;

import bulti.core.function.Rethrow;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import scala.Function1;

/** What an action knew when its time ran out, and what it knows when its job ends. */
public class PartialResult<R> {
  private final R initial;
  private final boolean initialIsFinal;
  private final CompletableFuture<R> outcome;

  /** For Bulti's own classes. */
  public PartialResult(R initial, boolean initialIsFinal, CompletableFuture<R> outcome) {
    this.initial = initial;
    this.initialIsFinal = initialIsFinal;
    this.outcome = outcome;
  }

  public R initialValue() {
    return initial;
  }

  public boolean isInitialValueFinal() {
    return initialIsFinal;
  }

  /** Waits for the job, and throws what it failed with. */
  public R getFinalValue() {
    try {
      return outcome.get();
    } catch (ExecutionException | InterruptedException e) {
      throw Rethrow.unchecked(Objects.requireNonNullElse(e.getCause(), e));
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a handler.
  public PartialResult<R> onComplete(Function1<R, ?> handler) {
    outcome.thenAccept(handler::apply);
    return this;
  }

  @SuppressWarnings("FutureReturnValueIgnored") // Nothing waits for a handler.
  public void onFail(Function1<Exception, ?> handler) {
    outcome.whenComplete(
        (value, failure) -> {
          if (failure != null && failure.getCause() instanceof Exception cause) {
            handler.apply(cause);
          }
        });
  }

  public <T> PartialResult<T> map(Function1<R, T> function) {
    return new PartialResult<>(
        function.apply(initial), initialIsFinal, outcome.thenApply(function::apply));
  }

  @Override
  public String toString() {
    boolean known = outcome.isDone() && !outcome.isCompletedExceptionally();
    return known ? "(final: " + outcome.join() + ")" : "(partial: " + initial + ")";
  }
}
