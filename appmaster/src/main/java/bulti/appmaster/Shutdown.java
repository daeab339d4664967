package bulti.appmaster;

import bulti.core.jvm.Threads;
import java.util.stream.Stream;

/** Tells whether the JVM is ending, and why. */
public final class Shutdown {
  private Shutdown() {}

  public static boolean hasBegun() {
    return !Threads.removeShutdownHook(new Thread());
  }

  /**
   * Whether a signal ends it. The JVM's handler stays on its thread's stack while the hooks run.
   */
  public static boolean isBySignal() {
    return Thread.getAllStackTraces().values().stream()
        .flatMap(Stream::of)
        .anyMatch(frame -> frame.getClassName().startsWith("java.lang.Terminator"));
  }
}
