package bulti.ui.rest;

/** A request that has no answer. */
public final class RestException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;

  private RestException(int status, String message) {
    super(message);
    this.status = status;
  }

  static RestException notFound(String what) {
    return new RestException(404, "There is no " + what + ".");
  }

  static RestException malformed(String parameter, String expected) {
    return new RestException(400, "The parameter " + parameter + " must be " + expected + ".");
  }

  /** The HTTP status. */
  public int status() {
    return status;
  }
}
