package bulti.operators;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/**
 * A user's iterator, whose {@code hasNext} is called once for each record and once at the end. Many
 * advance a cursor in that method, or close it. Its {@code forEachRemaining} is never called, since
 * a decorator may inherit one that goes around its {@code next}.
 */
final class LookaheadIterator implements Iterator<@Nullable Object> {
  private final Iterator<?> source;
  private boolean ready;
  private boolean ended;

  LookaheadIterator(Iterator<?> source) {
    this.source = source;
  }

  @Override
  public boolean hasNext() {
    if (!ready && !ended) {
      ready = source.hasNext();
      ended = !ready;
    }
    return ready;
  }

  @Override
  public @Nullable Object next() {
    ready = false;
    return source.next();
  }
}
