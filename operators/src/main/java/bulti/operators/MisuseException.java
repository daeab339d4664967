package bulti.operators;

/** An operator met data that it is not defined for. The message says all, so no cause is kept. */
public final class MisuseException extends RuntimeException {
  private static final long serialVersionUID = 1;

  MisuseException(String message) {
    super(message);
  }
}
