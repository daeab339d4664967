package bulti.executor.pipeline;

import java.util.Iterator;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Stops the records of a source, a cache or a shuffle when their task is cancelled. */
final class Cancellable implements Iterator<@Nullable Object> {
  private final Iterator<?> records;
  private final Cancellation cancellation;

  Cancellable(Iterator<?> records, Cancellation cancellation) {
    this.records = records;
    this.cancellation = cancellation;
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
