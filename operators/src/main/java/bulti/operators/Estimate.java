package bulti.operators;

import org.apache.commons.math3.distribution.NormalDistribution;
import org.apache.commons.math3.distribution.TDistribution;

/** A value that lies between {@code low} and {@code high} with this confidence. */
public record Estimate(double value, double confidence, double low, double high) {
  /**
   * The count of a whole from the count of a share of its partitions. Where those differ in size
   * more than Poisson counts would, their spread widens the bounds.
   *
   * @param variance of the finished partitions' counts; NaN if unknown
   */
  static Estimate count(long seen, double variance, Progress progress, double confidence) {
    if (progress.isComplete()) {
      return exact((double) seen);
    }
    if (seen == 0) {
      return new Estimate(0, 0, 0, Double.POSITIVE_INFINITY);
    }
    double poisson = (double) seen / progress.done();
    double spread = variance > poisson ? variance : poisson;
    Estimate whole = total((double) seen, spread, normal(confidence), progress, confidence);
    return new Estimate(whole.value, confidence, Math.max((double) seen, whole.low), whole.high);
  }

  static Estimate mean(Moments seen, Progress progress, double confidence) {
    if (progress.isComplete()) {
      return exact(seen.mean());
    }
    if (seen.count() < 2) {
      return unbounded(seen.mean());
    }
    double error = Math.sqrt(seen.sampleVariance() / seen.count());
    return around(seen.mean(), student(confidence, seen.count()) * error, confidence);
  }

  /**
   * The sum of a whole from the numbers in a share of its partitions.
   *
   * @param sums of the finished partitions, one number for each
   */
  static Estimate sum(Moments seen, Moments sums, Progress progress, double confidence) {
    double sum = seen.mean() * seen.count();
    if (progress.isComplete()) {
      return exact(sum);
    }
    if (seen.count() < 2) {
      return unbounded(progress.done() == 0 ? 0 : sum * progress.all() / progress.done());
    }
    double compound =
        (seen.sampleVariance() + seen.mean() * seen.mean()) * seen.count() / progress.done();
    double variance = sums.sampleVariance() > compound ? sums.sampleVariance() : compound;
    return total(sum, variance, student(confidence, seen.count()), progress, confidence);
  }

  /** Scales a sum up from a sample of the partitions, each of which has this variance. */
  private static Estimate total(
      double seen, double variance, double quantile, Progress progress, double confidence) {
    double scale = (double) progress.all() / progress.done();
    double error = Math.sqrt(variance * (progress.all() - progress.done()) * scale);
    return around(seen * scale, quantile * error, confidence);
  }

  private static Estimate exact(double value) {
    return new Estimate(value, 1, value, value);
  }

  private static Estimate around(double value, double margin, double confidence) {
    return new Estimate(value, confidence, value - margin, value + margin);
  }

  private static Estimate unbounded(double value) {
    return new Estimate(value, 0, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY);
  }

  private static double normal(double confidence) {
    return new NormalDistribution(null, 0, 1).inverseCumulativeProbability((1 + confidence) / 2);
  }

  private static double student(double confidence, long count) {
    return count > 1000
        ? normal(confidence)
        : new TDistribution(count - 1.0).inverseCumulativeProbability((1 + confidence) / 2);
  }

  /** How many partitions have been seen, out of all. */
  record Progress(int done, int all) {
    boolean isComplete() {
      return done == all;
    }
  }
}
