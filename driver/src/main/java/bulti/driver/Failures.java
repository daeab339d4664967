package bulti.driver;

import bulti.core.message.RemoteFailure;
import bulti.driver.event.UserFrames;
import bulti.driver.scheduler.JobSpec;

/** Words a job's failure: the user's exception and their line of code first, then the task. */
final class Failures {

  private Failures() {}

  static JobFailedException of(JobSpec.Failure failure, ClassLoader loader) {
    RemoteFailure thrown = failure.exception();
    if (thrown == null) {
      return new JobFailedException(failure.message(), null);
    }
    Throwable cause = thrown.restore(loader);
    String message = lead(thrown) + failure.message();
    // An exception that could not travel is no cause, so its trace goes into the message.
    return new JobFailedException(cause == null ? message + "\n" + thrown.trace() : message, cause);
  }

  static JobFailedException onDriver(String what, Throwable cause) {
    String lead = lead(RemoteFailure.of(cause));
    return new JobFailedException(lead + "Job aborted because the driver " + what + ".", cause);
  }

  static JobFailedException alreadyMerged(int task) {
    return new JobFailedException(
        ("Job aborted because its input is not deterministic. Lost shuffle output came out differently"
                + " when it was computed again, and the first result of task %d had been merged already,"
                + " to save memory. Make that code repeatable, or checkpoint the RDD before its shuffle.")
            .formatted(task),
        null);
  }

  static JobFailedException notSerializable(Exception cause) {
    return new JobFailedException("Task not serializable: " + cause, cause);
  }

  private static String lead(RemoteFailure failure) {
    return UserFrames.below(failure.explanation(), failure) + "\n";
  }
}
