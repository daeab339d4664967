package bulti.core.task;

/** Another attempt commits this partition. The attempt ends without counting as a failure. */
public final class CommitDeniedException extends RuntimeException {
  private static final long serialVersionUID = 1;

  public CommitDeniedException() {
    super("Another attempt commits this partition's output.");
  }
}
