package bulti.core.message;

import bulti.core.settings.Settings;
import bulti.core.task.TaskBinder;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** How an executor process joins its driver, and takes its leave. */
public interface RegistrationPort {
  /**
   * What an executor needs to start.
   *
   * @param userClassPath the user's jars and folders, as paths on the executor's host
   */
  record Welcome(Settings settings, TaskBinder binder, List<String> userClassPath) {}

  /**
   * Says who is calling. From then on the driver serves this executor's other ports. The answer is
   * null if the executor is no longer wanted.
   */
  CompletableFuture<@Nullable Welcome> hello(String executor);

  /** The executor serves its ports, and can take tasks. */
  void ready(ExecutorAddress address, int cores, long memoryBytes);

  /** The executor is about to exit through a fault of its own. */
  void failing(String reason);
}
