package bulti.core.group;

import java.io.Serializable;
import java.util.AbstractCollection;
import java.util.Iterator;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The values of one key. None can be added or removed, and every pass meets the same objects. Only
 * a group too large for memory is read from a file instead. Serialized, it becomes a group in
 * memory.
 */
public abstract class Group extends AbstractCollection<@Nullable Object> implements Serializable {
  private static final long serialVersionUID = 1;

  public static final Group EMPTY = of(new Object[0]);

  protected Group() {}

  /** A group of these values, which takes the array over. */
  public static Group of(@Nullable Object[] values) {
    return new ArrayGroup(values);
  }

  /** The value at this position. A group in a file takes a pass to find it. */
  public @Nullable Object get(int index) {
    Objects.checkIndex(index, size());
    Iterator<@Nullable Object> values = iterator();
    for (int skipped = 0; skipped < index; skipped++) {
      values.next();
    }
    return values.next();
  }

  /** A pass over a group that no other pass will follow, so that nothing is kept for one. */
  public Iterator<@Nullable Object> onlyPass() {
    return iterator();
  }

  @Override
  public final boolean equals(@Nullable Object other) {
    if (!(other instanceof Group group) || size() != group.size()) {
      return false;
    }
    Iterator<@Nullable Object> theirs = group.iterator();
    for (Object value : this) {
      if (!Objects.equals(value, theirs.next())) {
        return false;
      }
    }
    return true;
  }

  @Override
  public final int hashCode() {
    int hash = 1;
    for (Object value : this) {
      hash = 31 * hash + Objects.hashCode(value);
    }
    return hash;
  }

  /** Object files hold groups, so only {@link ArrayGroup}'s serialized form is ever stored. */
  protected final Object writeReplace() {
    return this instanceof ArrayGroup ? this : of(toArray());
  }
}
