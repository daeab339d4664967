package bulti.core.bytes;

/** Bytes that Bulti wrote no longer say what was written. */
public final class DamagedDataException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public DamagedDataException(String message) {
    super(message);
  }

  public DamagedDataException(String message, Throwable cause) {
    super(message, cause);
  }
}
