package org.apache.spark.partial;

import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An estimate, with bounds that hold the true value with some confidence. */
public class BoundedDouble {
  private final double mean;
  private final double confidence;
  private final double low;
  private final double high;

  public BoundedDouble(double mean, double confidence, double low, double high) {
    this.mean = mean;
    this.confidence = confidence;
    this.low = low;
    this.high = high;
  }

  public double mean() {
    return mean;
  }

  public double confidence() {
    return confidence;
  }

  public double low() {
    return low;
  }

  public double high() {
    return high;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof BoundedDouble that
        && mean == that.mean
        && confidence == that.confidence
        && low == that.low
        && high == that.high;
  }

  /** Adding zero makes -0.0 hash as 0.0, which it equals. */
  @Override
  public int hashCode() {
    return Objects.hash(mean + 0.0, confidence + 0.0, low + 0.0, high + 0.0);
  }

  @Override
  public String toString() {
    return String.format(Locale.ROOT, "[%.3f, %.3f]", low, high);
  }
}
