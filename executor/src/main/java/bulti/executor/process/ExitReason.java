package bulti.executor.process;

import org.jspecify.annotations.Nullable;

/** Why the process ends. The first reason stands, and stating one takes no memory. */
final class ExitReason {
  private static final int UNDECIDED = -1;
  private static final int TERMINATED = 143;
  private static final int DEEPEST_CAUSE = 16;

  private int code = UNDECIDED;
  private @Nullable Throwable cause;

  /** Ends with this code, unless the cause is a want of memory. */
  synchronized void decide(int exitCode, @Nullable Throwable failure) {
    if (code == UNDECIDED) {
      code = isOutOfMemory(failure) ? ExecutorExit.OUT_OF_MEMORY : exitCode;
      cause = failure;
      notifyAll();
    }
  }

  void fail(Throwable failure) {
    decide(ExecutorExit.UNCAUGHT_EXCEPTION, failure);
  }

  /** Notes that a signal or the user's code is ending the JVM, and says whether that is news. */
  synchronized boolean preempt() {
    boolean news = code == UNDECIDED;
    decide(TERMINATED, null);
    return news;
  }

  /** Waits for the exit code. */
  synchronized int await() {
    while (code == UNDECIDED) {
      try {
        wait();
      } catch (InterruptedException e) {
        decide(ExecutorExit.UNCAUGHT_EXCEPTION, e);
      }
    }
    return code;
  }

  synchronized @Nullable Throwable cause() {
    return cause;
  }

  private static boolean isOutOfMemory(@Nullable Throwable failure) {
    Throwable next = failure;
    for (int depth = 0; next != null && depth < DEEPEST_CAUSE; depth++, next = next.getCause()) {
      if (next instanceof OutOfMemoryError) {
        return true;
      }
    }
    return false;
  }
}
