package bulti.core.function;

/** Lets a user's checked exception pass through an iterator unwrapped, as it does in Scala. */
public final class Rethrow {
  private Rethrow() {}

  /** Throws {@code failure}. The result type only lets callers write {@code throw}. */
  public static RuntimeException unchecked(Throwable failure) {
    return Rethrow.<RuntimeException>as(failure);
  }

  @SuppressWarnings("unchecked")
  private static <T extends Throwable> RuntimeException as(Throwable failure) throws T {
    throw (T) failure;
  }
}
