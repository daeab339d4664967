package bulti.submit;

import bulti.core.loading.ScriptFailedException;
import bulti.submit.options.SubmitException;
import bulti.submit.yarn.SubmissionException;
import java.util.List;
import org.apache.commons.lang3.exception.ExceptionUtils;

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
    } catch (ScriptFailedException e) {
      if (!e.ran()) {
        System.err.println("Error: " + e.getMessage());
      }
      System.exit(e.status());
    } catch (Throwable thrown) {
      try {
        report(thrown);
      } finally {
        System.exit(SubmitException.FAILURE);
      }
    }
  }

  private static void report(Throwable thrown) {
    // In client mode the YARN client's refusal comes wrapped, out of the context's constructor.
    for (Throwable cause : ExceptionUtils.getThrowableList(thrown)) {
      if (cause instanceof SubmissionException) {
        System.err.println("Error: " + cause.getMessage());
        return;
      }
    }
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
  }
}
