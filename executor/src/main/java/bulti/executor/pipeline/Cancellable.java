package bulti.executor.pipeline;

import bulti.core.function.Countable;
import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops the records of a source, a cache or a shuffle when their task is cancelled. */
final class Cancellable implements Iterator<@Nullable Object>, Countable {
  private final Iterator<?> records;
  private final Cancellation cancellation;

  Cancellable(Iterator<?> records, Cancellation cancellation) {
    this.records = records;
    this.cancellation = cancellation;
  }

  /** The same records, for a reader that checks by itself. */
  Iterator<?> unchecked() {
    return records;
  }

  @Override
  public boolean hasNext() {
    cancellation.check();
    return records.hasNext();
  }

  @Override
  public @Nullable Object next() {
    return records.next();
  }

  /** What can count checks for cancellation by itself, frame by frame. */
  @Override
  public long count() {
    if (records instanceof Countable countable) {
      return countable.count();
    }
    long[] count = {0};
    forEachRemaining(record -> count[0]++);
    return count[0];
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    if (action instanceof ChainedOperator) {
      records.forEachRemaining(action);
    } else {
      records.forEachRemaining(
          record -> {
            cancellation.check();
            action.accept(record);
          });
    }
  }
}
