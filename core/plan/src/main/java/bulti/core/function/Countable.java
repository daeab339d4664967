package bulti.core.function;

import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Records that can be counted without being made. */
public interface Countable {
  /** Passes over the records that are left, and says how many they were. */
  long count();

  /** Uses up any iterator. */
  static long count(Iterator<? extends @Nullable Object> records) {
    if (records instanceof Countable countable) {
      return countable.count();
    }
    long[] count = {0};
    records.forEachRemaining(record -> count[0]++);
    return count[0];
  }
}
