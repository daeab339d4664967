package bulti.appmaster.containers;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.apache.hadoop.yarn.api.records.FinalApplicationStatus;

/** How an application has ended, as YARN is told. */
public record FinalStatus(FinalApplicationStatus status, String diagnostics) {
  public static final FinalStatus SUCCESS = new FinalStatus(FinalApplicationStatus.SUCCEEDED, "");

  /** YARN keeps the end of a longer text, and a stack trace says most at its start. */
  private static final int MOST_CHARACTERS = 32_000;

  public static FinalStatus failure(String diagnostics) {
    return new FinalStatus(
        FinalApplicationStatus.FAILED,
        diagnostics.substring(0, Math.min(diagnostics.length(), MOST_CHARACTERS)));
  }

  /** Neither a success nor a failure, since the program's outcome cannot be known. */
  public static FinalStatus unknown(String why) {
    return new FinalStatus(FinalApplicationStatus.ENDED, why);
  }

  /** What a status given to {@code System.exit} means. */
  public static FinalStatus exited(int status) {
    return status == 0 ? SUCCESS : failure("The application exited with status " + status + ".");
  }

  public static FinalStatus thrown(Throwable failure) {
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
