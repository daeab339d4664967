package bulti.executor.process;

import bulti.core.transport.ExecutorLaunch;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.locks.LockSupport;

/** The entry point of an executor process. See {@link ExecutorLaunch} for its arguments. */
public final class ExecutorMain {
  /** A hook that hangs, or a heap too full to clean up in, must not keep the process alive. */
  private static final Duration EXIT_WAIT = Duration.ofSeconds(10);

  private ExecutorMain() {}

  public static void main(String[] arguments) {
    Fate fate = new Fate();
    Thread.setDefaultUncaughtExceptionHandler((thread, failure) -> fate.fail(failure));
    Thread guard = new Thread(() -> haltWhenOverdue(fate), "bulti-exit-guard");
    guard.setDaemon(true);
    guard.start();
    ExecutorHost host = new ExecutorHost(fate);
    Runtime.getRuntime().addShutdownHook(new Thread(host::leave, "bulti-executor-exit"));
    try {
      try {
        host.join(ExecutorLaunch.parse(List.of(arguments)));
      } catch (Throwable e) {
        fate.fail(e);
      }
      fate.await();
      host.explain();
    } finally {
      System.exit(fate.await());
    }
  }

  private static void haltWhenOverdue(Fate fate) {
    int code = fate.await();
    long deadline = System.nanoTime() + EXIT_WAIT.toNanos();
    while (System.nanoTime() - deadline < 0) {
      LockSupport.parkNanos(deadline - System.nanoTime());
    }
    Runtime.getRuntime().halt(code);
  }
}
