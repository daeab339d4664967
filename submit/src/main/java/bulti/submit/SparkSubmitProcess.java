package bulti.submit;

import bulti.submit.options.SubmitException;
import java.util.List;

/** The process that bin/spark-submit starts. */
public final class SparkSubmitProcess {
  private SparkSubmitProcess() {}

  /** Success returns, so that the application's own threads may finish. */
  public static void main(String[] arguments) {
    try {
      Submit.run(List.of(arguments), System.getenv());
    } catch (SubmitException e) {
      System.err.println("Error: " + e.getMessage());
      System.exit(e.exitCode());
    } catch (Throwable thrown) {
      try {
        Thread thread = Thread.currentThread();
        thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
      } finally {
        System.exit(SubmitException.FAILURE);
      }
    }
  }
}
