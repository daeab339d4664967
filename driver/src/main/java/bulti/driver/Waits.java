package bulti.driver;

import java.util.concurrent.TimeUnit;

/** Waits that clean-up needs, which an interrupt does not cut short. */
final class Waits {
  private Waits() {}

  /** Waits for something, at most this long. */
  @FunctionalInterface
  interface TimedWait {
    void await(long nanos) throws InterruptedException;
  }

  /** Waits through interrupts, and leaves the thread interrupted if there was one. */
  static void patiently(long seconds, TimedWait wait) {
    long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds);
    boolean interrupted = false;
    while (true) {
      try {
        wait.await(deadline - System.nanoTime());
        break;
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
