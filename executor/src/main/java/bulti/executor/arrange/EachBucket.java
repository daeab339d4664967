package bulti.executor.arrange;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The records of several buckets, each opened when the one before is done. */
final class EachBucket implements Iterator<@Nullable Object> {
  private final int count;
  private final IntFunction<Iterator<@Nullable Object>> buckets;
  private @Nullable Runnable atEnd;
  private Iterator<@Nullable Object> bucket = Collections.emptyIterator();
  private int opened;

  EachBucket(int count, IntFunction<Iterator<@Nullable Object>> buckets, @Nullable Runnable atEnd) {
    this.count = count;
    this.buckets = buckets;
    this.atEnd = atEnd;
  }

  @Override
  public boolean hasNext() {
    while (!bucket.hasNext()) {
      if (!openNext()) {
        return false;
      }
    }
    return true;
  }

  @Override
  public @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    return bucket.next();
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    do {
      bucket.forEachRemaining(action);
    } while (openNext());
  }

  private boolean openNext() {
    // The last bucket's memory goes before the next one's is taken.
    bucket = Collections.emptyIterator();
    if (opened < count) {
      bucket = buckets.apply(opened++);
      return true;
    }
    if (atEnd != null) {
      atEnd.run();
      atEnd = null;
    }
    return false;
  }
}
