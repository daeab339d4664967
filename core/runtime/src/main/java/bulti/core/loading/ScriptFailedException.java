package bulti.core.loading;

/** A script could not start, or has ended with a status other than zero. */
public final class ScriptFailedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final int status;
  private final boolean ran;

  public ScriptFailedException(String message, int status, boolean ran) {
    super(message, null, false, false);
    this.status = status;
    this.ran = ran;
  }

  /** What the process that ran the script should end with. */
  public int status() {
    return status;
  }

  /** If so, it has had its say on standard error. */
  public boolean ran() {
    return ran;
  }
}
