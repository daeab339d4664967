package bulti.executor.shuffle;

import java.util.HashSet;
import java.util.Set;

/** Estimates how many keys come for the first time, by remembering one key in 256. */
final class NewKeys {
  private static final int SAMPLE_BITS = 8;

  /** These stand for eight million keys. Repeats that lie further apart are not worth a table. */
  private static final int MOST_REMEMBERED = 1 << 15;

  private final Set<Long> sample = new HashSet<>();
  private long count;

  /** Notes a key by a hash whose high bits are evenly spread. */
  void see(long hash) {
    if (hash >>> (Long.SIZE - SAMPLE_BITS) == 0) {
      remember(hash);
    }
  }

  /** The new keys since the last call. */
  long countAndRestart() {
    long estimate = count << SAMPLE_BITS;
    count = 0;
    return estimate;
  }

  private void remember(long hash) {
    if (sample.add(hash)) {
      count++;
      if (sample.size() > MOST_REMEMBERED) {
        sample.clear();
      }
    }
  }
}
