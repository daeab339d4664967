package bulti.driver.operator;

import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A user's iterator, whose {@code hasNext} is called once for each record and once at the end. Many
 * advance a cursor in that method, or close it.
 */
final class AskedOnce implements Iterator<@Nullable Object> {
  private final Iterator<?> source;
  private boolean ready;
  private boolean ended;

  AskedOnce(Iterator<?> source) {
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

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    if (ready) {
      action.accept(next());
    }
    if (!ended) {
      source.forEachRemaining(action);
      ended = true;
    }
  }
}
