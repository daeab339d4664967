package bulti.driver.event;

import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Receives every event, in order, on one thread that is not the scheduler's. */
public interface Listener {
  /** What this throws is logged, and harms neither the application nor other listeners. */
  void on(Event event);

  /** Where this listener serves web pages, if it does. Asked before executors are started. */
  default @Nullable String webAddress() {
    return null;
  }

  /**
   * The program is about to go on after a job. Called on its thread, ahead of the job's last
   * events.
   */
  default void jobReturning() {}

  /** Hands over the way to stop the application, with an exit code, from a thread of one's own. */
  default void attach(IntConsumer stop) {}

  /** Called after the last event, or if the application could not start. */
  default void close() {}
}
