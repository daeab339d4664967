package bulti.submit.yarn;

import java.io.IOException;

/** A submit that cannot go on, or an application that failed. The message alone explains it. */
public final class SubmissionException extends IOException {
  SubmissionException(String message) {
    super(message);
  }

  SubmissionException(String message, Throwable cause) {
    super(message, cause);
  }
}
