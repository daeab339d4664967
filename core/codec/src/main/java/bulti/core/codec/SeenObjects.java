package bulti.core.codec;

import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers the objects of one record by identity, in the order in which they are met. */
final class SeenObjects {
  static final int NEW = -1;

  /** An object's first identity hash costs a call into the JVM, more than this many comparisons. */
  private static final int MOST_SCANNED = 64;

  private static final int MOST_KEPT = 1 << 12;
  private static final int[] NO_SLOTS = {};

  private @Nullable Object[] objects = new Object[MOST_SCANNED];
  private boolean[] unfinished = new boolean[MOST_SCANNED];
  private int count;

  /** Open addressing over the numbers plus one; in use only past {@link #MOST_SCANNED}. */
  private int[] slots = NO_SLOTS;

  int count() {
    return count;
  }

  /** The object's number, or {@link #NEW} if it has only now been given the next one. */
  int meet(Object object) {
    int known = count;
    if (known >= MOST_SCANNED) {
      return meetAmongMany(object);
    }
    @Nullable Object[] met = objects;
    for (int i = 0; i < known; i++) {
      if (met[i] == object) {
        return i;
      }
    }
    met[known] = object;
    count = known + 1;
    return NEW;
  }

  /** The object's number, or {@link #NEW}. */
  int find(Object object) {
    if (count > MOST_SCANNED) {
      return slots[slotOf(object)] - 1;
    }
    for (int i = 0; i < count; i++) {
      if (objects[i] == object) {
        return i;
      }
    }
    return NEW;
  }

  boolean overlaps(SeenObjects others) {
    for (int i = 0; i < count; i++) {
      if (others.find(Objects.requireNonNull(objects[i])) != NEW) {
        return true;
      }
    }
    return false;
  }

  @Nullable Object[] toArray() {
    return Arrays.copyOf(objects, count);
  }

  /** Marks an object whose parts are being written. */
  void setUnfinished(int number, boolean value) {
    unfinished[number] = value;
  }

  boolean isUnfinished(int number) {
    return unfinished[number];
  }

  void clear() {
    if (count > MOST_KEPT) {
      objects = new Object[MOST_SCANNED];
      unfinished = new boolean[MOST_SCANNED];
    } else {
      for (int i = 0; i < count; i++) {
        objects[i] = null;
        unfinished[i] = false;
      }
    }
    if (count >= MOST_SCANNED) {
      slots = NO_SLOTS;
    }
    count = 0;
  }

  private int meetAmongMany(Object object) {
    if (count == objects.length) {
      objects = Arrays.copyOf(objects, 2 * count);
      unfinished = Arrays.copyOf(unfinished, 2 * count);
    }
    if (count >= slots.length / 2) {
      slots = new int[Integer.highestOneBit(count) * 4];
      for (int i = 0; i < count; i++) {
        slots[slotOf(objects[i])] = i + 1;
      }
    }
    int slot = slotOf(object);
    if (slots[slot] != 0) {
      return slots[slot] - 1;
    }
    objects[count++] = object;
    slots[slot] = count;
    return NEW;
  }

  private int slotOf(@Nullable Object object) {
    int mask = slots.length - 1;
    int slot = System.identityHashCode(object) & mask;
    while (slots[slot] != 0 && objects[slots[slot] - 1] != object) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
