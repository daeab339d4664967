package bulti.executor.pipeline;

import bulti.core.jvm.Threads;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops a running task at its next record. */
public final class Cancellation {
  private volatile @Nullable String reason;

  private final List<Consumer<String>> listeners = new ArrayList<>(0);

  public synchronized void cancel(String why) {
    reason = why;
    listeners.forEach(listener -> tell(listener, why));
    listeners.clear();
  }

  /** Each listener runs once on a thread of its own, since the user's code may block or throw. */
  public synchronized void whenCancelled(Consumer<String> listener) {
    String why = reason;
    if (why == null) {
      listeners.add(listener);
    } else {
      tell(listener, why);
    }
  }

  private static void tell(Consumer<String> listener, String why) {
    Threads.startDaemon("bulti-task-cancelled", () -> listener.accept(why));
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
