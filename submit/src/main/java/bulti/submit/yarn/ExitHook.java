package bulti.submit.yarn;

/** Runs an action if the JVM ends before this is closed. */
final class ExitHook implements AutoCloseable {
  private final Thread thread;

  ExitHook(Runnable action) {
    thread = new Thread(action, "bulti-yarn-exit");
    Runtime.getRuntime().addShutdownHook(thread);
  }

  @Override
  public void close() {
    try {
      Runtime.getRuntime().removeShutdownHook(thread);
    } catch (IllegalStateException shuttingDown) {
      // It is running, or about to.
    }
  }
}
