package bulti.driver.event;

/** How near a task ran to its input, best first. */
public enum Locality {
  /** On an executor that has the input cached. */
  PROCESS_LOCAL,
  /** On a host that holds the input. */
  NODE_LOCAL,
  /** The input is no nearer to one place than to another. */
  NO_PREF,
  /** In a rack that holds the input. */
  RACK_LOCAL,
  /** Away from the input. */
  ANY
}
