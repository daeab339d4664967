package bulti.driver;

import org.jspecify.annotations.Nullable;

/** A job gave no result. The cause, if there is one, is the user's own exception. */
public final class JobFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  JobFailedException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
