package bulti.sql.files.parquet;

import bulti.core.bytes.ByteOutput;
import java.util.Arrays;

/** Numbers the distinct values of a column in the order in which they come. */
final class ValueDictionary {
  /** So that a number fits a {@code char}. */
  static final int MOST_VALUES = 1 << 16;

  private static final int BYTES_PER_VALUE = 64;

  /** The values in their plain encoding, and where each begins. */
  private final ByteOutput plain = new ByteOutput(64);

  private int[] starts = new int[9];
  private Object[] values = new Object[8];

  /** An open table: a value's hash, and below it its number plus one. */
  private long[] table = new long[16];

  private int size;

  int size() {
    return size;
  }

  ByteOutput plain() {
    return plain;
  }

  /** For {@link #size}, where the last value ends. */
  int start(int number) {
    return starts[number];
  }

  long footprint() {
    return 2L * plain.size() + (long) BYTES_PER_VALUE * size;
  }

  /** The value's number, or -1. */
  int find(Object value) {
    return (int) table[slotOf(value)] - 1;
  }

  /** Takes a new value, whose encoding has just been appended to {@link #plain}. */
  int add(Object value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size + 1);
      long[] old = table;
      table = new long[4 * size];
      for (long entry : old) {
        if (entry != 0) {
          table[slotOf(values[(int) entry - 1])] = entry;
        }
      }
    }
    values[size++] = value;
    starts[size] = plain.size();
    table[slotOf(value)] = ((long) value.hashCode() << Integer.SIZE) | size;
    return size - 1;
  }

  private int slotOf(Object value) {
    int mask = table.length - 1;
    int hash = value.hashCode();
    int slot = (hash * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    while (table[slot] != 0 && !holds(table[slot], hash, value)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  /** An integer is its own hash, which spares two reads from memory that is seldom cached. */
  private boolean holds(long entry, int hash, Object value) {
    return (int) (entry >>> Integer.SIZE) == hash
        && (value instanceof Integer || value.equals(values[(int) entry - 1]));
  }
}
