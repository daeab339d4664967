package bulti.driver;

import org.jspecify.annotations.Nullable;

/** A job gave no result. The cause, if there is one, is the user's own exception. */
public final class JobFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  /** Why there is no result. */
  public enum Kind {
    /** A function could not be serialized, so no task ran. */
    NOT_SERIALIZABLE,
    FAILED,
    CANCELLED
  }

  private final Kind kind;

  JobFailedException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  public Kind kind() {
    return kind;
  }
}
