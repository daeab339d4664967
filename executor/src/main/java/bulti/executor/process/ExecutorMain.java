package bulti.executor.process;

import bulti.core.jvm.Threads;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The entry point of an executor process. See {@link ExecutorLaunch} for its arguments. */
public final class ExecutorMain {
  /** A hook that hangs, or a heap too full to clean up in, must not keep the process alive. */
  private static final Duration EXIT_WAIT = Duration.ofSeconds(10);

  private ExecutorMain() {}

  public static void main(String[] arguments) {
    ExitReason exitReason = new ExitReason();
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> exitReason.fail(failure));
    Threads.startDaemon("bulti-exit-guard", () -> haltWhenOverdue(exitReason));
    ExecutorHost host = new ExecutorHost(exitReason);
    Runtime.getRuntime().addShutdownHook(new Thread(host::leave, "bulti-executor-exit"));
    try {
      try {
        host.join(ExecutorLaunch.parse(List.of(arguments)));
      } catch (Throwable e) {
        exitReason.fail(e);
      }
      exitReason.await();
      host.explain();
    } finally {
      System.exit(exitReason.await());
    }
  }

  private static void haltWhenOverdue(ExitReason exitReason) {
    int code = exitReason.await();
    long deadline = System.nanoTime() + EXIT_WAIT.toNanos();
    while (System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(deadline - System.nanoTime());
    }
    Runtime.getRuntime().halt(code);
  }
}
