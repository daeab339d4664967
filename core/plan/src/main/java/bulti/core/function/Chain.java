package bulti.core.function;

import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The records of several iterators, each opened when the one before is done. */
public final class Chain implements Iterator<@Nullable Object>, Countable {
  private final int count;
  private final IntFunction<Iterator<@Nullable Object>> parts;
  private @Nullable Runnable atEnd;
  private Iterator<@Nullable Object> part = Collections.emptyIterator();
  private int opened;

  /** Runs {@code atEnd}, if there is one, after the last record. */
  public Chain(int count, IntFunction<Iterator<@Nullable Object>> parts, @Nullable Runnable atEnd) {
    this.count = count;
    this.parts = parts;
    this.atEnd = atEnd;
  }

  /** One iterator's records, then another's. The first is let go when it is done. */
  public static Chain of(Iterator<@Nullable Object> first, Iterator<@Nullable Object> second) {
    Deque<Iterator<@Nullable Object>> unread = new ArrayDeque<>(List.of(first, second));
    return new Chain(2, part -> unread.remove(), null);
  }

  @Override
  public boolean hasNext() {
    while (!part.hasNext()) {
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
    return part.next();
  }

  @Override
  public void forEachRemaining(Consumer<? super @Nullable Object> action) {
    do {
      part.forEachRemaining(action);
    } while (openNext());
  }

  @Override
  public long count() {
    long records = Countable.count(part);
    while (openNext()) {
      records += Countable.count(part);
    }
    return records;
  }

  private boolean openNext() {
    // The last part's memory goes before the next one's is taken.
    part = Collections.emptyIterator();
    if (opened < count) {
      part = parts.apply(opened++);
      return true;
    }
    if (atEnd != null) {
      atEnd.run();
      atEnd = null;
    }
    return false;
  }
}
