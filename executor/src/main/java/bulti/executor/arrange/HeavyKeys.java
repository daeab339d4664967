package bulti.executor.arrange;

import bulti.core.task.TaskMetrics;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers a task's largest group, so that a skewed stage can be explained. */
final class HeavyKeys {
  private static final int LEAST_RECORDS = 1000;
  private static final int LONGEST_TEXT = 120;

  private HeavyKeys() {}

  static boolean standsOut(long records, long all) {
    return records >= LEAST_RECORDS && records >= all / 20;
  }

  /** Notes a key with {@code records} of the {@code all} that were grouped with it. */
  static void note(TaskMetrics metrics, @Nullable Object key, long records, long all) {
    if (standsOut(records, all)
        && (metrics.heaviestKey == null || records > metrics.heaviestKey.records())) {
      metrics.heaviestKey = new TaskMetrics.HeavyKey(text(key), records);
    }
  }

  private static String text(@Nullable Object key) {
    try {
      // An array counts by its content, which only its form as an element shows.
      String listed = Arrays.deepToString(new Object[] {key});
      String text = listed.substring(1, listed.length() - 1);
      return text.length() > LONGEST_TEXT ? text.substring(0, LONGEST_TEXT) + "…" : text;
    } catch (RuntimeException | StackOverflowError e) {
      // The job never asked for this text, so it must not fail for it.
      return "(its toString throws " + e.getClass().getName() + ")";
    }
  }
}
