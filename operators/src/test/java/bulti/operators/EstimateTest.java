package bulti.operators;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/**
 * Bounds at 90% confidence hold the true value about that often, and are no wider than they must
 * be.
 */
class EstimateTest {
  private static final Estimate.Progress QUARTER = new Estimate.Progress(20, 80);

  @Test
  void boundsHoldTheTruthAsOftenAsTheirConfidenceSays() {
    SplittableRandom random = new SplittableRandom(1);
    int[] held = new int[3];
    for (int trial = 0; trial < 400; trial++) {
      Moments all = new Moments();
      Moments seen = new Moments();
      Moments counts = new Moments();
      Moments sums = new Moments();
      for (int partition = 0; partition < QUARTER.all(); partition++) {
        Moments one = new Moments();
        random.doubles(RandomVariates.copies(random, true, 30), 5, 15).forEach(one::add);
        all.add(one);
        if (partition < QUARTER.done()) {
          seen.add(one);
          counts.add((double) one.count());
          sums.add(one.mean() * one.count());
        }
      }
      held[0] +=
          holds(
              Estimate.count(seen.count(), counts.sampleVariance(), QUARTER, 0.9),
              (double) all.count());
      held[1] += holds(Estimate.mean(seen, QUARTER, 0.9), all.mean());
      held[2] += holds(Estimate.sum(seen, sums, QUARTER, 0.9), all.mean() * all.count());
    }

    assertThat(IntStream.of(held)).allSatisfy(times -> assertThat(times).isBetween(348, 390));
  }

  @Test
  void aCountScalesUpAndIsNeverBelowWhatWasSeen() {
    Estimate estimate = Estimate.count(2, Double.NaN, QUARTER, 0.99);

    assertThat(estimate.value()).isCloseTo(8, within(1e-9));
    assertThat(estimate.low()).isEqualTo(2);
  }

  @Test
  void nothingSeenBoundsNothing() {
    Estimate.Progress none = new Estimate.Progress(0, 4);

    assertThat(Estimate.count(0, Double.NaN, none, 0.9).high()).isInfinite();
    assertThat(Estimate.sum(new Moments(), new Moments(), none, 0.9).low()).isInfinite();
  }

  private static int holds(Estimate estimate, double truth) {
    return estimate.low() <= truth && truth <= estimate.high() ? 1 : 0;
  }
}
