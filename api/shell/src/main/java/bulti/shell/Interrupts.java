package bulti.shell;

import java.util.concurrent.CancellationException;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;

/**
 * Lets Ctrl-C end a typed loop, on the driver or in a task, each round of which calls {@link
 * #check}.
 */
public final class Interrupts {
  private static volatile @Nullable Thread target;

  private Interrupts() {}

  public static void check() {
    if (target != null && isRaised()) {
      throw new Stop();
    }
    if (Thread.currentThread().isInterrupted()) {
      TaskContext task = TaskContext.get();
      if (task != null && task.isInterrupted()) {
        throw new CancellationException("The task was cancelled.");
      }
    }
  }

  static void raise(Thread thread) {
    target = thread;
  }

  static boolean isRaised() {
    return Thread.currentThread().equals(target);
  }

  static void clear() {
    target = null;
  }

  /** No {@link Exception}, so that the typed code is unlikely to catch it. */
  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;
  }
}
