package bulti.executor.task;

import org.jspecify.annotations.Nullable;

/**
 * Runs tasks. In local mode a task's report launches the next task on the reporting thread, which
 * then runs it itself rather than wake another.
 */
final class TaskThread extends Thread {
  private boolean idle;
  private @Nullable Runnable next;

  @SuppressWarnings("ThreadPriorityCheck") // Only speed depends on it.
  TaskThread(Runnable work, String name, long stackBytes) {
    super(null, work, name, stackBytes);
    setDaemon(true);
    // Below the JIT compiler, where the JVM is told to honour priorities.
    setPriority(MIN_PRIORITY);
  }

  /** Runs the task on the current task thread, and after it each task that the thread takes. */
  static Runnable andNext(Runnable first) {
    return () -> ((TaskThread) Thread.currentThread()).runFrom(first);
  }

  /** The thread's task is over, but for its report. */
  void becomeIdle() {
    idle = true;
  }

  /** Called on this thread. False if it is still busy, or has its next task already. */
  boolean takeNext(Runnable task) {
    if (!idle) {
      return false;
    }
    idle = false;
    next = task;
    return true;
  }

  private void runFrom(Runnable first) {
    for (Runnable task = first; task != null; task = next) {
      next = null;
      try {
        task.run();
      } finally {
        idle = false;
      }
      // As a pool does between tasks, in case the user's code left the flag set.
      Thread.interrupted();
    }
  }
}
