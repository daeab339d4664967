package bulti.appmaster.allocation;

import bulti.driver.supply.ExecutorPool.Blame;
import java.util.Map;

/** What the driver hears of its containers. No call may block. */
public interface AllocationListener {
  /** No container is asked for until the first job says where its input is, or a moment passes. */
  void awaitingSplits();

  /** An executor is being started, and its logs will be at these addresses. */
  void launching(String executor, String host, Map<String, String> logs);

  void ended(String executor, Blame blame, String reason);

  void draining(String host, boolean draining);

  /** YARN has lost a node on this host, or can no longer use it. */
  void hostLost(String host);

  /** There will be no more executors. */
  void failed(String reason);
}
