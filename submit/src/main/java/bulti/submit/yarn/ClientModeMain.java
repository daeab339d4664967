package bulti.submit.yarn;

import bulti.appmaster.fleet.Verdict;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/**
 * The main method of a client-mode application, whose outcome is the application's. A main usually
 * closes its context before its exception shows, so the contexts that it creates wait for this.
 */
public final class ClientModeMain {
  private static final InheritableThreadLocal<CompletableFuture<Verdict>> OUTCOME =
      new InheritableThreadLocal<>();

  private ClientModeMain() {}

  /** Runs main. By its return, YARN knows the outcome of each context that main has closed. */
  public static void run(Identity.Work main) throws Throwable {
    CompletableFuture<Verdict> outcome = new CompletableFuture<>();
    OUTCOME.set(outcome);
    try {
      main.run();
      outcome.complete(Verdict.SUCCESS);
    } catch (Throwable thrown) {
      outcome.complete(Verdict.thrown(thrown));
      throw thrown;
    } finally {
      OUTCOME.remove();
    }
  }

  /** The outcome of the main method that this thread descends from, if spark-submit ran one. */
  static Optional<CompletableFuture<Verdict>> outcome() {
    return Optional.ofNullable(OUTCOME.get());
  }
}
