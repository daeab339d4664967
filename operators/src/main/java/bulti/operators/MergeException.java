package bulti.operators;

/** The user's function threw on the driver, while it merged the results of tasks. */
public final class MergeException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MergeException(Exception cause) {
    super(cause);
  }
}
