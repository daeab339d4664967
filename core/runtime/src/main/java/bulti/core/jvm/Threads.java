package bulti.core.jvm;

import java.io.InterruptedIOException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Background threads, interrupts and shutdown hooks. */
public final class Threads {
  private Threads() {}

  /** A thread, not yet started, that does not keep the JVM alive. */
  public static Thread daemon(String name, Runnable work) {
    Thread thread = new Thread(work, name);
    thread.setDaemon(true);
    return thread;
  }

  /** As {@link #daemon}, but without this thread's inheritable values, such as its job group. */
  public static Thread isolatedDaemon(String name, Runnable work) {
    Thread thread = new Thread(null, work, name, 0, false);
    thread.setDaemon(true);
    return thread;
  }

  public static Thread startDaemon(String name, Runnable work) {
    Thread thread = daemon(name, work);
    thread.start();
    return thread;
  }

  /** Sets this thread's interrupt again, and gives the failure for the I/O that it broke off. */
  public static InterruptedIOException interrupted(String message) {
    Thread.currentThread().interrupt();
    return new InterruptedIOException(message);
  }

  /** Waits at most this long, through interrupts, which stay set. */
  public static void awaitUninterruptibly(CompletableFuture<?> done, long seconds) {
    if (!done.isDone()) {
      done.thenApply(any -> true).completeOnTimeout(false, seconds, TimeUnit.SECONDS).join();
    }
  }

  /** False if the JVM is shutting down, so that the hook is running or about to. */
  public static boolean removeShutdownHook(Thread hook) {
    try {
      Runtime.getRuntime().removeShutdownHook(hook);
      return true;
    } catch (IllegalStateException shuttingDown) {
      return false;
    }
  }
}
