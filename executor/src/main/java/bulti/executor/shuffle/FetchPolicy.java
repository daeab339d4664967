package bulti.executor.shuffle;

import java.time.Duration;

/**
 * How long a reader bears with the holder of a map output.
 *
 * @param timeout the silence after which the driver gives an executor up
 * @param maxRetries how often a request that failed is sent again
 * @param retryWait the least time from one try to the next
 */
public record FetchPolicy(Duration timeout, int maxRetries, Duration retryWait) {
  /**
   * The longest wait for one answer, all tries included. It outlasts the time-out, so that the
   * driver finds a frozen holder first and has its files taken over.
   */
  Duration patience() {
    return timeout.plus(retryWait.multipliedBy(Math.max(0, maxRetries)));
  }
}
