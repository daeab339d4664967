package bulti.executor.memory;

import bulti.core.size.ObjectSizes;
import java.util.LinkedHashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a growing array of users' objects holds. It measures a few of them, ever
 * more rarely as the changes add up. Hot keys' values can outweigh all others and yet miss an even
 * sample, so it also looks at the objects that changed last, and keeps watching the large ones.
 */
public final class SampledSize {
  private static final int SAMPLES = 16;
  private static final int RECENT = 8;
  private static final long SMALL_BYTES = 2 << 20;
  private static final long LONGEST_DOUBLING = 4 << 10;
  private static final int MOST_WATCHED = 256;
  private static final int LEAST_WATCHED_BYTES = 1 << 10;

  private final int[] recent = new int[RECENT];
  private final Set<Integer> watched = new LinkedHashSet<>();
  private long changes;
  private long nextSample = 1;
  private long average;
  private long outliers;

  /**
   * Notes that one of the first {@code count} objects was added or changed, and says whether that
   * led to a new measurement.
   */
  public boolean changed(@Nullable Object[] objects, int count, int index) {
    recent[(int) changes & (RECENT - 1)] = index;
    if (++changes != nextSample) {
      return false;
    }
    sample(objects, count);
    return true;
  }

  public long of(int count) {
    return average * count + outliers;
  }

  private void sample(@Nullable Object[] objects, int count) {
    int samples = Math.min(SAMPLES, count);
    @Nullable Object[] picked = new Object[Math.max(samples, 1 + RECENT + watched.size())];
    for (int i = 0; i < samples; i++) {
      picked[i] = objects[(int) ((long) i * count / samples)];
    }
    // What all objects share, such as a lookup table, counts in the first and not again.
    long first = ObjectSizes.estimateElements(picked, 1);
    long all = ObjectSizes.estimateElements(picked, samples);
    average = samples == 1 ? 0 : (all - first) / (samples - 1);
    long shared = 0;
    if (count > SAMPLES && average > LEAST_WATCHED_BYTES) {
      // So few cannot tell large objects from small ones that share several large parts.
      long whole = ObjectSizes.estimateElements(objects, count);
      if (whole < average * count / 2) {
        average = 0;
        shared = whole;
      }
    }

    for (int index : recent) {
      if (watched.size() < MOST_WATCHED
          && ObjectSizes.estimate(objects[index]) > LEAST_WATCHED_BYTES + 4 * average) {
        watched.add(index);
      }
    }
    int measured = 1;
    for (int index : watched) {
      picked[measured++] = objects[index];
    }
    outliers = Math.max(shared, ObjectSizes.estimateElements(picked, measured));
    // A task may fill hundreds of small tables, none of which is a danger if it doubles unseen.
    long doubling = of(count) < SMALL_BYTES ? Math.min(changes, LONGEST_DOUBLING) : 0;
    nextSample = changes + Math.max(1 + changes / 6, doubling);
  }
}
