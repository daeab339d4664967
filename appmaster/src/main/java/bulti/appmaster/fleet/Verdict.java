package bulti.appmaster.fleet;

import java.io.PrintWriter;
import java.io.StringWriter;

/** How an application has ended, as YARN is told. */
public record Verdict(boolean succeeded, String diagnostics) {
  public static final Verdict SUCCESS = new Verdict(true, "");

  /** YARN keeps the end of a longer text, and a stack trace says most at its start. */
  private static final int MOST_CHARACTERS = 32_000;

  public static Verdict failure(String diagnostics) {
    return new Verdict(
        false, diagnostics.substring(0, Math.min(diagnostics.length(), MOST_CHARACTERS)));
  }

  /** What a status given to {@code System.exit} means. */
  public static Verdict exited(int status) {
    return status == 0 ? SUCCESS : failure("The application exited with status " + status + ".");
  }

  public static Verdict thrown(Throwable failure) {
    StringWriter trace = new StringWriter();
    failure.printStackTrace(new PrintWriter(trace));
    // These frames only say how main was called.
    return failure(
        "The application threw "
            + trace
                .toString()
                .replaceAll(
                    "(?m)^\\s+at (bulti\\.(appmaster|submit|core\\.loading)\\.|java\\.base/(jdk\\.internal|java\\.lang)\\.reflect\\.).*\\R",
                    ""));
  }
}
