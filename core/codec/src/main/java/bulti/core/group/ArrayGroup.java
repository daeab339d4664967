package bulti.core.group;

import java.util.Arrays;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** A group of objects in memory. Its name and field are part of the object file format. */
final class ArrayGroup extends Group {
  private static final long serialVersionUID = 1;

  private final @Nullable Object[] values;

  ArrayGroup(@Nullable Object[] values) {
    this.values = values;
  }

  @Override
  public int size() {
    return values.length;
  }

  @Override
  public @Nullable Object get(int index) {
    return values[index];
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
      public @Nullable Object next() {
        if (next == values.length) {
          throw new NoSuchElementException();
        }
        return values[next++];
      }
    };
  }

  @Override
  public @Nullable Object[] toArray() {
    return Arrays.copyOf(values, values.length, Object[].class);
  }
}
