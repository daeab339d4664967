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

  /** An open table of the values' numbers, plus one. */
  private int[] table = new int[16];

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
    return table[slotOf(value)] - 1;
  }

  /** Takes a new value, whose encoding has just been appended to {@link #plain}. */
  int add(Object value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
      starts = Arrays.copyOf(starts, 2 * size + 1);
      table = new int[4 * size];
      for (int number = 0; number < size; number++) {
        table[slotOf(values[number])] = number + 1;
      }
    }
    values[size++] = value;
    starts[size] = plain.size();
    table[slotOf(value)] = size;
    return size - 1;
  }

  private int slotOf(Object value) {
    int mask = table.length - 1;
    int slot = (value.hashCode() * 0x9E3779B9) >>> Integer.numberOfLeadingZeros(mask);
    while (table[slot] != 0 && !values[table[slot] - 1].equals(value)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
