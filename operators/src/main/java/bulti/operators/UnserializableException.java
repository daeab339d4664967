package bulti.operators;

/** A function or a value that tasks need cannot be serialized. */
public final class UnserializableException extends RuntimeException {
  private static final long serialVersionUID = 1;

  UnserializableException(String what, Exception cause) {
    super(what + " not serializable: " + cause.getMessage(), cause);
  }
}
