package bulti.io.commit;

import bulti.core.jvm.Threads;
import bulti.core.log.Log;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Shows drivers on other machines that a save goes on, by a flag with the time in its name. */
final class SignOfLife implements Runnable {
  /** What stands between the mark and the time. */
  static final String INFIX = ".alive-";

  private static final long RENEW_MILLIS = 10_000;

  private final Staging staging;
  private @Nullable String flag;
  private boolean stopped;

  SignOfLife(Staging staging) {
    this.staging = staging;
  }

  void start() {
    Threads.startDaemon("output-sign-of-life", this);
  }

  /** Once this returns, no flag is raised any more. */
  synchronized void stop() throws IOException {
    stopped = true;
    notifyAll();
    replaceFlag(null);
  }

  @Override
  public synchronized void run() {
    try {
      while (!stopped) {
        wait(RENEW_MILLIS);
        renew();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private void renew() {
    try {
      stopped = stopped || !staging.isHeld();
      if (!stopped) {
        String next = staging.mark() + INFIX + System.currentTimeMillis();
        staging.create(next).close();
        replaceFlag(next);
      }
    } catch (IOException e) {
      Log.of(OutputFolder.class).info("The save to " + staging + " gave no sign of life: " + e);
    }
  }

  private void replaceFlag(@Nullable String next) throws IOException {
    String last = flag;
    flag = next;
    if (last != null) {
      staging.delete(last);
    }
  }
}
