package bulti.driver;

import bulti.core.message.RemoteFailure;
import bulti.driver.JobFailedException.Kind;
import bulti.driver.scheduler.JobSpec;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Words a job's failure: the user's exception and their line of code first, then the task. */
final class Failures {
  private static final Pattern FRAME =
      Pattern.compile("^\\s+at (?:\\S*/)?([\\w$.]+\\(.*\\))$", Pattern.MULTILINE);
  private static final Pattern LIBRARY =
      Pattern.compile(
          "(java|javax|jdk|sun|com\\.sun|scala|com\\.esotericsoftware|org\\.apache\\.hadoop"
              + "|org\\.apache\\.spark(?!\\.examples)|bulti\\.(api|core|driver|executor|io))\\.");

  private Failures() {}

  static JobFailedException of(JobSpec.Failure failure, ClassLoader loader) {
    RemoteFailure thrown = failure.exception();
    if (thrown == null) {
      Kind kind = failure.cancelled() ? Kind.CANCELLED : Kind.FAILED;
      return new JobFailedException(kind, failure.message(), null);
    }
    Throwable cause = thrown.restore(loader);
    String message = lead(thrown.summary(), thrown.trace()) + failure.message();
    // An exception that could not travel is no cause, so its trace goes into the message.
    return new JobFailedException(
        Kind.FAILED, cause == null ? message + "\n" + thrown.trace() : message, cause);
  }

  static JobFailedException onDriver(String what, Throwable cause) {
    String lead = lead(cause.toString(), RemoteFailure.of(cause).trace());
    return new JobFailedException(
        Kind.FAILED, lead + "Job aborted because the driver " + what + ".", cause);
  }

  static JobFailedException notSerializable(Exception cause) {
    return new JobFailedException(Kind.NOT_SERIALIZABLE, "Task not serializable: " + cause, cause);
  }

  private static String lead(String summary, String trace) {
    Matcher frames = FRAME.matcher(trace);
    while (frames.find()) {
      if (!LIBRARY.matcher(frames.group(1)).lookingAt()) {
        return summary + "\n  at " + frames.group(1) + "\n";
      }
    }
    return summary + "\n";
  }
}
