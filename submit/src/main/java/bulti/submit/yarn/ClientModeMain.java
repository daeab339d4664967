package bulti.submit.yarn;

import bulti.appmaster.Shutdown;
import bulti.appmaster.containers.FinalStatus;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/**
 * The program around a client-mode context, whose outcome is the application's. A main usually
 * closes its context before its exception shows, so the contexts that it creates wait for this.
 * Where main has neither returned nor thrown, the JVM's exit status decides.
 */
public final class ClientModeMain {
  private static final InheritableThreadLocal<ClientModeMain> RUNNING =
      new InheritableThreadLocal<>();

  private final CompletableFuture<FinalStatus> outcome = new CompletableFuture<>();
  private final boolean awaited;

  private ClientModeMain(boolean awaited) {
    this.awaited = awaited;
  }

  /**
   * Runs main. By its return, YARN knows the outcome of each context that main has closed, unless
   * main has left threads that can still end the process with an error.
   */
  public static void run(Identity.Work work) throws Throwable {
    ClientModeMain main = new ClientModeMain(true);
    RUNNING.set(main);
    try {
      work.run();
      if (!isOwnProcess() || isLastThread()) {
        main.outcome.complete(FinalStatus.SUCCESS);
      }
    } catch (Throwable thrown) {
      main.outcome.complete(FinalStatus.thrown(thrown));
      throw thrown;
    } finally {
      RUNNING.remove();
    }
  }

  /** The program on whose behalf this thread creates a context. */
  static ClientModeMain ofThisThread() {
    ClientModeMain inherited = RUNNING.get();
    if (inherited != null) {
      return inherited;
    }
    Thread thread = Thread.currentThread();
    if (isOwnProcess() || !thread.getName().equals("main")) {
      return new ClientModeMain(isOwnProcess());
    }
    ClientModeMain main = new ClientModeMain(isCalledByMainProgram());
    Thread.UncaughtExceptionHandler usual = thread.getUncaughtExceptionHandler();
    thread.setUncaughtExceptionHandler(
        (dying, thrown) -> {
          usual.uncaughtException(dying, thrown);
          main.outcome.complete(FinalStatus.thrown(thrown));
        });
    return main;
  }

  /** Whether bin/spark-submit has started this JVM. */
  static boolean isOwnProcess() {
    return System.getProperty("bulti.jars") != null;
  }

  private static boolean isLastThread() {
    return Thread.getAllStackTraces().keySet().stream()
        .allMatch(thread -> thread.isDaemon() || thread.equals(Thread.currentThread()));
  }

  /** Whether the JVM's main class lies in one jar or folder with the code that has called Bulti. */
  private static boolean isCalledByMainProgram() {
    List<Class<?>> callers =
        StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames
                        .<Class<?>>map(StackWalker.StackFrame::getDeclaringClass)
                        .dropWhile(
                            type -> type.getName().matches("(bulti|org\\.apache\\.spark)\\..*"))
                        .toList());
    return callers.isEmpty()
        || callers.get(0).getProtectionDomain()
            == callers.get(callers.size() - 1).getProtectionDomain();
  }

  /**
   * Whether a closed context's application waits for the program's end. In a host, such as a test
   * runner or a server, the JVM's end says nothing about it.
   */
  boolean isAwaited() {
    return awaited && !Shutdown.hasBegun();
  }

  /** What main has thrown, if it has. */
  Optional<FinalStatus> failure() {
    return Optional.ofNullable(outcome.getNow(null))
        .filter(finalStatus -> !finalStatus.equals(FinalStatus.SUCCESS));
  }

  void whenEnded(Consumer<FinalStatus> action) {
    var unused = outcome.thenAccept(action);
  }
}
