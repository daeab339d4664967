package bulti.operators;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** The records of an iterator, each as many times as a function says, which may be none. */
final class RepeatingIterator implements Iterator<@Nullable Object> {
  private final Iterator<?> source;
  private final ToLongFunction<@Nullable Object> times;
  private @Nullable Object current;
  private long left;

  RepeatingIterator(Iterator<?> source, ToLongFunction<@Nullable Object> times) {
    this.source = source;
    this.times = times;
  }

  @Override
  public boolean hasNext() {
    while (left == 0 && source.hasNext()) {
      current = source.next();
      left = times.applyAsLong(current);
    }
    return left > 0;
  }

  @Override
  public @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    left--;
    return current;
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    for (; left > 0; left--) {
      action.accept(current);
    }
    source.forEachRemaining(
        record -> {
          for (long copies = times.applyAsLong(record); copies > 0; copies--) {
            action.accept(record);
          }
        });
  }
}
