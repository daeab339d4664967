package bulti.core.function;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** An iterator that is written as one method. */
public abstract class Cursor implements Iterator<@Nullable Object> {
  /** What {@link #advance} returns after the last record. */
  protected static final Object END = new Object();

  static final Object UNKNOWN = new Object();

  private @Nullable Object next = UNKNOWN;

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

  /** Makes the cursor empty, and returns what it held for the next call. */
  final @Nullable Object end() {
    Object peeked = next;
    next = END;
    return peeked;
  }

  /** The default loop serves every iterator in the JVM, so its calls would not be inlined. */
  @Override
  public final void forEachRemaining(Consumer<? super @Nullable Object> action) {
    while (next != END) {
      Object record = next == UNKNOWN ? advance() : next();
      if (record == END) {
        next = END;
      } else {
        action.accept(record);
      }
    }
  }
}
