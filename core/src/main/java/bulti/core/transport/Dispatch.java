package bulti.core.transport;

/**
 * Where the calls to a served port run. In every case a method whose result is not a future may
 * block: it runs on a thread of its own, once the calls before it have been made.
 */
public enum Dispatch {
  /** In order, on the network's thread. For ports whose calls never wait. */
  DIRECT,

  /** In order, off the network's thread. */
  IN_ORDER,

  /**
   * In any order, off the network's thread, and a few at a time until their replies have left. For
   * ports that read files or give large replies; their calls must not wait for other processes.
   */
  BULK
}
