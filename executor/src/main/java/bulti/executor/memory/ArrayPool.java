package bulti.executor.memory;

import java.lang.reflect.Array;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Large arrays that one table hands on to the next. A table outlives a young collection, so each
 * new one would be copied into memory that the process never touched, and page faults cost more
 * than filling it does. Arrays come back with their old content.
 */
public final class ArrayPool {
  private static final int LEAST_BYTES = 64 << 10;

  private volatile long capacity;

  /** By the length of the array, above the width of its elements. */
  private final Map<Long, Deque<Object>> spare = new HashMap<>();

  private long bytes;

  ArrayPool(long capacity) {
    this.capacity = capacity;
  }

  public byte[] bytes(int length) {
    return take(length, Byte.BYTES) instanceof byte[] used ? used : new byte[length];
  }

  public long[] longs(int length) {
    return take(length, Long.BYTES) instanceof long[] used ? used : new long[length];
  }

  public int[] ints(int length) {
    return take(length, Integer.BYTES) instanceof int[] used ? used : new int[length];
  }

  public int[] zeros(int length) {
    if (take(length, Integer.BYTES) instanceof int[] used) {
      Arrays.fill(used, 0);
      return used;
    }
    return new int[length];
  }

  /** An array of twice the length that begins with this one's content, which is given back. */
  public long[] doubled(long[] array) {
    return grown(array, 2 * array.length);
  }

  public long[] grown(long[] array, int length) {
    long[] longer = longs(length);
    System.arraycopy(array, 0, longer, 0, array.length);
    recycle(array);
    return longer;
  }

  /** Takes back an array of bytes, ints or longs that nothing will touch again. */
  public void recycle(Object array) {
    int length = Array.getLength(array);
    long width = array instanceof long[] ? 8 : array instanceof int[] ? 4 : 1;
    long size = length * width;
    if (size >= LEAST_BYTES && size <= capacity) {
      synchronized (this) {
        // Starting afresh lets the shapes of a later stage in.
        shrinkTo(capacity - size);
        spare.computeIfAbsent(shape(length, width), ignored -> new ArrayDeque<>()).push(array);
        bytes += size;
      }
    }
  }

  /** The most that it holds after the next array is given back. */
  void setCapacity(long capacity) {
    this.capacity = capacity;
  }

  /** Lets all arrays go if they take more than this. */
  synchronized void shrinkTo(long most) {
    if (bytes > most) {
      spare.clear();
      bytes = 0;
    }
  }

  private @Nullable Object take(int length, long width) {
    if (length * width < LEAST_BYTES) {
      return null;
    }
    synchronized (this) {
      Deque<Object> arrays = spare.get(shape(length, width));
      Object array = arrays == null ? null : arrays.poll();
      bytes -= array == null ? 0 : length * width;
      return array;
    }
  }

  private static long shape(int length, long width) {
    return (long) length << 4 | width;
  }
}
