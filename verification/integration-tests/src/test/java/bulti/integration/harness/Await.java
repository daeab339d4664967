package bulti.integration.harness;

import java.time.Duration;
import java.util.concurrent.Callable;

/** Waits on conditions, for far longer than they should take. */
public final class Await {
  public static final Duration PATIENCE = Duration.ofMinutes(4);

  private Await() {}

  public static void until(String what, Callable<Boolean> condition) throws Exception {
    long deadline = System.nanoTime() + PATIENCE.toNanos();
    while (!condition.call()) {
      if (System.nanoTime() - deadline > 0) {
        throw new AssertionError("Gave up waiting until " + what);
      }
      Thread.sleep(50);
    }
  }
}
