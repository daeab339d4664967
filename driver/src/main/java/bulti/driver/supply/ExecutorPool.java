package bulti.driver.supply;

import bulti.core.message.BroadcastPort;
import bulti.core.message.DriverPort;
import bulti.core.message.ExecutorAddress;
import bulti.core.message.ExecutorPort;
import bulti.core.settings.Setting;
import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The driver, as a supply of executors sees it. Safe for any thread. */
public interface ExecutorPool {
  /** The application's settings, which every executor gets. */
  Settings settings();

  /**
   * Adds to the settings what only the supply knows, such as the application's id. Executors that
   * join later get it.
   */
  void declare(Setting<?> setting, String value);

  TaskBinder binder();

  /** The address of the application's web pages, if it has any. */
  @Nullable String webAddress();

  /** The port through which this executor speaks to the driver. */
  DriverPort portFor(String executor);

  /** Where executors get broadcasts and added files. */
  BroadcastPort broadcastPort();

  /** The rack of a host, if it has one. It may run a script. */
  @Nullable String rackOf(String host);

  /** An executor has a place on this host, and will soon be added or lost. */
  void starting(String executor, String host);

  /** An executor is ready for tasks. */
  void added(ExecutorInfo info, @Nullable String rack, ExecutorPort port);

  /** An executor is gone. Saying so twice, or of one that never came, does no harm. */
  void lost(String executor, Blame blame, String reason);

  /**
   * The host is being taken out of the cluster, or is back: it gets no new tasks while draining.
   */
  void draining(String host, boolean draining);

  /** The cluster has lost the host, so it is no use to wait for an executor there. */
  void hostLost(String host);

  /** No more executors can be had. Every job fails with this reason. */
  void failed(String reason);

  /** Whether the tasks that a lost executor was running count as failed. */
  enum Blame {
    /** They do: it crashed, froze or ran out of memory. */
    APPLICATION,
    /** They do not: it was preempted or released, or its node was lost. */
    CLUSTER
  }

  /**
   * A new executor.
   *
   * @param memoryBytes its budget for cached partitions and working memory
   * @param logs links to its logs, by name
   */
  record ExecutorInfo(
      ExecutorAddress address, int cores, long memoryBytes, Map<String, String> logs)
      implements Serializable {}
}
