package bulti.core.function;

/** A cursor that can also count its records. */
public abstract class CountableCursor extends Cursor implements Countable {
  /** Passes over the records that {@link #advance} has not returned yet, and counts them. */
  protected abstract long skipRest();

  @Override
  public final long count() {
    Object peeked = end();
    return peeked == END ? 0 : (peeked == UNKNOWN ? 0 : 1) + skipRest();
  }
}
