package bulti.executor.memory;

import bulti.core.size.ObjectSizes;
import org.jspecify.annotations.Nullable;

/**
 * Estimates the heap that a growing array of users' objects holds. It measures a few of them, ever
 * more rarely as the changes add up.
 */
public final class SampledSize {
  private static final int SAMPLES = 16;

  private long changes;
  private long nextSample = 1;
  private long average;
  private long latest;

  /**
   * Notes that one of the first {@code count} objects was added or changed. That one is measured
   * apart, because a hot key's value can outweigh all others and yet miss the sample.
   */
  public void changed(@Nullable Object[] objects, int count, int index) {
    if (++changes == nextSample) {
      sample(objects, count, index);
    }
  }

  public long of(int count) {
    return average * count + latest;
  }

  private void sample(@Nullable Object[] objects, int count, int index) {
    nextSample = changes + 1 + changes / 6;
    int samples = Math.min(SAMPLES, count);
    @Nullable Object[] picked = new Object[samples];
    for (int i = 0; i < samples; i++) {
      picked[i] = objects[(int) ((long) i * count / samples)];
    }
    // What all objects share, such as a lookup table, counts in the first and not again.
    long first = ObjectSizes.estimateElements(picked, 1);
    long all = ObjectSizes.estimateElements(picked, samples);
    average = samples == 1 ? 0 : (all - first) / (samples - 1);
    latest = Math.max(first, ObjectSizes.estimate(objects[index]));
  }
}
