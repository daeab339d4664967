package bulti.submit.yarn;

import bulti.core.jvm.Threads;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** Runs an action if the JVM ends before this is closed. */
final class ExitHook implements AutoCloseable {
  private final CompletableFuture<OptionalInt> status = new CompletableFuture<>();
  private final Thread thread;

  ExitHook(Runnable action) {
    thread =
        new Thread(action, "bulti-yarn-exit") {
          /** The JVM starts its hooks on the thread that has asked it to exit. */
          @Override
          public synchronized void start() {
            status.complete(ExitStatus.ofThisThread());
            super.start();
          }
        };
    Runtime.getRuntime().addShutdownHook(thread);
  }

  /** The status with which a JVM that has begun to end will do so, if that is known. */
  OptionalInt awaitStatus() {
    return status.join();
  }

  @Override
  public void close() {
    if (Threads.removeShutdownHook(thread)) {
      status.complete(OptionalInt.empty());
    }
  }
}
