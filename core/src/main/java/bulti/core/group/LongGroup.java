package bulti.core.group;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** Unboxed, so that a cached graph is a few arrays for the collector instead of a box per edge. */
final class LongGroup extends Group {
  private static final long serialVersionUID = 1;

  private final long[] values;

  LongGroup(long[] values) {
    this.values = values;
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public Iterator<@Nullable Object> iterator() {
    return new Iterator<>() {
      private int next;

      @Override
      public boolean hasNext() {
        return next < values.length;
      }

      @Override
      public Object next() {
        if (next == values.length) {
          throw new NoSuchElementException();
        }
        return values[next++];
      }
    };
  }
}
