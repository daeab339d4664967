package bulti.driver.supply;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops an application's executors. The scheduler calls it, so no call may block long.
 */
public interface ExecutorSupply {
  /**
   * Starts the application and its first executors, which join {@code pool} as they come up. Called
   * first, on the thread that creates the context, and may block.
   */
  Application start(ExecutorPool pool) throws IOException;

  /** Says what the scheduler wants now. Each demand replaces the one before. */
  void demand(Demand demand);

  /** Ends an executor that is idle or given up on. It does not count as a failure. */
  void release(String executor);

  /**
   * The racks of those hosts that have one. It may run a script, so neither the scheduler's own
   * thread nor the holder of a lock calls it.
   */
  default Map<String, String> racksOf(Set<String> hosts) {
    return Map.of();
  }

  /**
   * The addresses at which the cluster's proxies show the application's web pages, such as {@code
   * http://manager:8088/proxy/application_1_2}. Asked after {@link #start}.
   */
  default List<String> webProxies() {
    return List.of();
  }

  /** Takes the closing table just before {@link #stop}, for a submitter that runs elsewhere. */
  default void summarize(String table) {}

  /** Ends all executors and the application, and waits for that. */
  void stop(int exitCode);

  /**
   * The running application.
   *
   * @param requestedCores the cores of all executors asked for at the start
   */
  record Application(String id, @Nullable String attempt, String user, int requestedCores) {}

  /**
   * The scheduler's wishes.
   *
   * @param executors how many there should be in all
   * @param tasksByHost how many waiting tasks have input on each host
   * @param avoidedHosts hosts that keep failing tasks
   * @param shuffleHosts hosts with shuffle files that no executor serves. Each must get one of the
   *     executors that are missing
   */
  record Demand(
      int executors,
      Map<String, Integer> tasksByHost,
      Set<String> avoidedHosts,
      Set<String> shuffleHosts) {
    public Demand(int executors, Map<String, Integer> tasksByHost, Set<String> avoidedHosts) {
      this(executors, tasksByHost, avoidedHosts, Set.of());
    }
  }
}
