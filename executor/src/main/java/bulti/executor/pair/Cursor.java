package bulti.executor.pair;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An iterator that is written as one method. */
public abstract class Cursor implements Iterator<@Nullable Object> {
  /** What {@link #advance} returns after the last record. */
  protected static final Object END = new Object();

  private static final Object UNKNOWN = new Object();

  private @Nullable Object next = UNKNOWN;

  /** The records of {@code count} iterators, each opened when the one before is done. */
  public static Cursor concat(
      int count, IntFunction<Iterator<@Nullable Object>> parts, Runnable atEnd) {
    return new Cursor() {
      private Iterator<@Nullable Object> part = Collections.emptyIterator();
      private int opened;

      @Override
      protected @Nullable Object advance() {
        while (!part.hasNext()) {
          part = Collections.emptyIterator();
          if (opened == count) {
            atEnd.run();
            return END;
          }
          part = parts.apply(opened++);
        }
        return part.next();
      }
    };
  }

  /** The next record, or {@link #END}, after which it is not called again. */
  protected abstract @Nullable Object advance();

  @Override
  public final boolean hasNext() {
    if (next == UNKNOWN) {
      next = advance();
    }
    return next != END;
  }

  @Override
  public final @Nullable Object next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    Object record = next;
    next = UNKNOWN;
    return record;
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    if (hasNext()) {
      for (Object record = next(); record != END; record = advance()) {
        action.accept(record);
      }
      next = END;
    }
  }
}
