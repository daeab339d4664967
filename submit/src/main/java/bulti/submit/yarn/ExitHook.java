package bulti.submit.yarn;

import java.util.concurrent.CompletableFuture;

/** Runs an action if the JVM ends before this is closed. */
final class ExitHook implements AutoCloseable {
  private final CompletableFuture<Integer> status = new CompletableFuture<>();
  private final Thread thread;

  ExitHook(Runnable action) {
    thread =
        new Thread(action, "bulti-yarn-exit") {
          /** The JVM starts its hooks on the thread that has asked it to exit. */
          @Override
          public synchronized void start() {
            try {
              status.complete(ExitStatus.ofThisThread());
            } finally {
              status.complete(0);
              super.start();
            }
          }
        };
    Runtime.getRuntime().addShutdownHook(thread);
  }

  /** The status with which a JVM that has begun to end will do so, or 0 if that is not known. */
  int awaitStatus() {
    return status.join();
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
      status.complete(0);
    } catch (IllegalStateException shuttingDown) {
      // It is running, or about to.
    }
  }
}
