package bulti.driver;

import bulti.core.message.ThreadStack;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Shows what the threads of the driver and its executors are doing. */
final class ThreadDumps {

  private static final long PATIENCE_SECONDS = 5;

  private final SchedulerLoop loop;

  ThreadDumps(SchedulerLoop loop) {
    this.loop = loop;
  }

  List<ThreadStack> of(String executor) {
    CompletableFuture<List<ThreadStack>> answer =
        loop.<@Nullable CompletableFuture<List<ThreadStack>>>ask(
            scheduler -> scheduler.dumpThreads(executor));
    if (answer == null) {
      return executor.equals(ListenerRegistry.DRIVER) ? ThreadStack.dump(Map.of()) : List.of();
    }
    return answer
        .exceptionally(lost -> List.of())
        .completeOnTimeout(List.of(), PATIENCE_SECONDS, TimeUnit.SECONDS)
        .join();
  }
}
