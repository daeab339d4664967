package bulti.driver.event;

/** Receives every event, in order, on one thread that is not the scheduler's. */
public interface Listener {
  /** What this throws is logged, and harms neither the application nor other listeners. */
  void on(Event event);

  /** Called after the last event, or if the application could not start. */
  default void close() {}
}
