package bulti.operators;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A partition's records as a user's function gets them. The engine's {@code forEachRemaining} is a
 * fused loop that keeps its place in locals, and a user's action may call {@code next}, or throw
 * and go on. So here every method comes down to {@code hasNext} and {@code next}.
 */
public final class PullIterator<T extends @Nullable Object> implements Iterator<T> {
  private final Iterator<T> records;

  public PullIterator(Iterator<T> records) {
    this.records = records;
  }

  @Override
  public boolean hasNext() {
    return records.hasNext();
  }

  @Override
  public T next() {
    return records.next();
  }

  /** The records not yet taken, for the engine to drain. */
  Iterator<T> remaining() {
    return records;
  }
}
