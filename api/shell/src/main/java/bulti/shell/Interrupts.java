package bulti.shell;

import java.util.concurrent.CancellationException;
import org.apache.spark.SparkContext;
import org.apache.spark.TaskContext;
import org.jspecify.annotations.Nullable;
import scala.Option;

/**
 * What Ctrl-C does: it cancels the jobs and ends the snippet that is running. A typed loop, on the
 * driver or in a task, calls {@link #check} in each round.
 */
public final class Interrupts {
  /** What a console says of a snippet that Ctrl-C ended. */
  static final String CANCELLED = "Cancelled, with any jobs that were running.";

  private static @Nullable Thread running;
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

  /** This thread starts to run a snippet. Only then may it be interrupted. */
  static synchronized void begin() {
    running = Thread.currentThread();
  }

  static synchronized void end() {
    running = null;
    target = null;
    Thread.interrupted();
  }

  static synchronized void raise() {
    if (running != null) {
      target = running;
      Option<SparkContext> context = SparkContext.getActive();
      if (context.isDefined()) {
        context.get().cancelAllJobs();
      }
      running.interrupt();
    }
  }

  static boolean isRaised() {
    return Thread.currentThread().equals(target);
  }

  /** No {@link Exception}, so that the typed code is unlikely to catch it. */
  private static final class Stop extends Error {
    private static final long serialVersionUID = 1;
  }
}
