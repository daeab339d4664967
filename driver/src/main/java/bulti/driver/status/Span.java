package bulti.driver.status;

import org.jspecify.annotations.Nullable;

/** When a job or a stage ran, and how it ended. */
public final class Span {

  private State state = State.PENDING;
  private long start;
  private long end;
  private boolean cancelled;
  private @Nullable String failure;

  void begin(long time) {
    state = State.RUNNING;
    start = time;
  }

  void finish(long time, @Nullable String reason) {
    state = reason == null ? State.SUCCEEDED : State.FAILED;
    end = time;
    failure = reason == null ? null : Abbreviation.ofTrace(reason);
  }

  void markCancelled() {
    cancelled = true;
  }

  /** Whether it was called off. Its state is then {@link State#FAILED}, as Spark's API has it. */
  public boolean isCancelled() {
    return cancelled;
  }

  void skip() {
    state = State.SKIPPED;
  }

  public State state() {
    return state;
  }

  public boolean hasBegun() {
    return state != State.PENDING && state != State.SKIPPED;
  }

  public boolean hasEnded() {
    return state == State.SUCCEEDED || state == State.FAILED;
  }

  public long start() {
    return start;
  }

  /** The end, or {@code now} while it runs. */
  public long end(long now) {
    return state == State.RUNNING ? now : end;
  }

  public long millis(long now) {
    return Math.max(0, end(now) - start);
  }

  public @Nullable String failure() {
    return failure;
  }
}
