package bulti.submit.yarn;

import java.io.IOException;
import java.util.List;
import java.util.Map;

/** What spark-submit does with a YARN cluster. */
public final class YarnSubmission {
  private YarnSubmission() {}

  /** Runs an application in cluster mode, and throws unless it succeeds. */
  public static void run(Map<String, String> settings, String primaryJar, String mainClass, List<String> arguments, ApplicationObserver observer) throws IOException {
    throw new SubmissionException("Cluster mode is not built yet.");
  }

  /** Describes an application in a few lines. */
  public static String status(Map<String, String> settings, String id) throws IOException {
    throw new SubmissionException("--status is not built yet.");
  }

  /** Kills an application and waits for its end. */
  public static void kill(Map<String, String> settings, String id) throws IOException {
    throw new SubmissionException("--kill is not built yet.");
  }
}
