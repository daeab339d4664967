package bulti.python.worker;

/** A failure in or of a Python process. Its message says all: a traceback, or a sentence. */
public final class PythonException extends RuntimeException {
  private static final long serialVersionUID = 1;

  PythonException(String message) {
    super(message, null, true, false);
  }

  @Override
  @SuppressWarnings("OverrideThrowableToString") // A failed job leads with the traceback itself.
  public String toString() {
    return String.valueOf(getMessage());
  }
}
