package bulti.core.group;

import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** The twin of {@link LongGroup} for integers. */
final class IntegerGroup extends Group {
  private static final long serialVersionUID = 1;

  private final int[] values;

  IntegerGroup(int[] values) {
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
