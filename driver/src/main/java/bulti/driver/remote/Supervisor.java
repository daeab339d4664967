package bulti.driver.remote;

import java.util.Map;

/** Whoever starts executor processes, and so can tell why one ended. No call may block. */
public interface Supervisor {
  /** Links to an executor's logs, by name. */
  default Map<String, String> logs(String executor) {
    return Map.of();
  }

  /** An executor is ready for tasks. */
  default void joined(String executor) {}

  /** An executor's connection has closed. {@link RemoteExecutors#ended} should soon say why. */
  void disconnected(String executor);

  /**
   * An executor was given up for lost, though its process may live. It is to be ended and replaced.
   */
  void abandoned(String executor);
}
