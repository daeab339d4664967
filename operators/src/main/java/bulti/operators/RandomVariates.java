package bulti.operators;

import java.util.SplittableRandom;

/** The random numbers that sampling needs, each in time proportional to its result. */
final class RandomVariates {
  private RandomVariates() {}

  /** The same seed gives a partition the same numbers, and unrelated ones to its neighbours. */
  static SplittableRandom generator(long seed, int partition) {
    return new SplittableRandom(new SplittableRandom(seed).nextLong() + partition).split();
  }

  static long failuresBeforeSuccess(SplittableRandom random, double chance) {
    double failures = Math.log(1 - random.nextDouble()) / Math.log1p(-chance);
    return (long) Math.min(failures, 1e18);
  }

  static long binomial(SplittableRandom random, long trials, double chance) {
    long successes = 0;
    for (long trial = failuresBeforeSuccess(random, chance);
        trial < trials;
        trial += 1 + failuresBeforeSuccess(random, chance)) {
      successes++;
    }
    return successes;
  }

  /** How often a record is in a sample: Poisson with replacement, else once or never. */
  static long copies(SplittableRandom random, boolean withReplacement, double fraction) {
    if (!withReplacement) {
      return random.nextDouble() < fraction ? 1 : 0;
    }
    long arrivals = 0;
    for (double time = wait(random); time < fraction; time += wait(random)) {
      arrivals++;
    }
    return arrivals;
  }

  /** StrictMath, so that a seed picks the same records on every JVM. */
  private static double wait(SplittableRandom random) {
    return -StrictMath.log(1 - random.nextDouble());
  }
}
