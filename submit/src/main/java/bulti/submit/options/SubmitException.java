package bulti.submit.options;

/** A submit that cannot go on. Its message is all that the user needs to see. */
public final class SubmitException extends RuntimeException {
  public static final int FAILURE = 1;
  public static final int CLASS_NOT_FOUND = 101;
  public static final int NO_ARGUMENTS = 255;

  private final int exitCode;

  public SubmitException(String message) {
    this(message, FAILURE);
  }

  public SubmitException(String message, int exitCode) {
    super(message);
    this.exitCode = exitCode;
  }

  public SubmitException(String message, Throwable cause) {
    super(message, cause);
    this.exitCode = FAILURE;
  }

  public int exitCode() {
    return exitCode;
  }
}
