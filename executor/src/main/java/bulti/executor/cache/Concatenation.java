package bulti.executor.cache;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One iterator's records, then another's. */
final class Concatenation implements Iterator<@Nullable Object> {
  private final Iterator<@Nullable Object> second;
  private Iterator<@Nullable Object> current;

  Concatenation(Iterator<@Nullable Object> first, Iterator<@Nullable Object> second) {
    this.current = first;
    this.second = second;
  }

  @Override
  public boolean hasNext() {
    if (current != second && current.hasNext()) {
      return true;
    }
    current = second;
    return second.hasNext();
  }

  @Override
  public @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return current.next();
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    if (current != second) {
      current.forEachRemaining(action);
      current = second;
    }
    second.forEachRemaining(action);
  }
}
