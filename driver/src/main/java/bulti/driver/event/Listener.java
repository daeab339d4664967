package bulti.driver.event;

import org.jspecify.annotations.Nullable;

/** Receives every event, in order, on one thread that is not the scheduler's. */
public interface Listener {
  /** What this throws is logged, and harms neither the application nor other listeners. */
  void on(Event event);

  /** Where this listener serves web pages, if it does. Asked before executors are started. */
  default @Nullable String webAddress() {
    return null;
  }

  /** Called after the last event, or if the application could not start. */
  default void close() {}
}
