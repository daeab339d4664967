package bulti.operators;

import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import java.io.Serializable;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Samples pairs at a rate that depends on their key. */
public final class StratifiedSamples {
  private StratifiedSamples() {}

  /** Each pair is drawn on its own, so a key's share is near its fraction. */
  public static PlanNode near(
      ApiCall call, PlanNode pairs, boolean withReplacement, Map<?, Double> fractions, long seed) {
    Strata strata = new Strata(call, withReplacement, fractions);
    return Samples.drawn(
        call,
        pairs,
        seed,
        (partition, random) ->
            pair ->
                RandomVariates.copies(random, withReplacement, strata.fractions[strata.of(pair)]));
  }

  /** Each key gives exactly its count times its fraction, rounded up. Runs a job that counts. */
  public static PlanNode exact(
      ApiCall call, PlanNode pairs, boolean withReplacement, Map<?, Double> fractions, long seed) {
    Strata strata = new Strata(call, withReplacement, fractions);
    PartitionFunction counting =
        (partition, inputs, scope) -> {
          long[] counts = new long[strata.fractions.length];
          inputs.open(0).forEachRemaining(pair -> counts[strata.of(pair)]++);
          return List.of(counts).iterator();
        };
    long[][] sizes = Actions.flatten(call.preparing().run(pairs, counting)).toArray(new long[0][]);
    long[][] quotas = quotas(sizes, strata.fractions, new SplittableRandom(seed));
    return Samples.drawn(
        call,
        pairs,
        seed,
        (partition, random) -> {
          long[] unseen = sizes[partition].clone();
          long[] wanted = quotas[partition].clone();
          return pair -> {
            int stratum = strata.of(pair);
            long candidates = Math.max(1, unseen[stratum]--);
            long copies =
                withReplacement
                    ? RandomVariates.binomial(random, wanted[stratum], 1.0 / candidates)
                    : random.nextLong(candidates) < wanted[stratum] ? 1 : 0;
            wanted[stratum] -= copies;
            return copies;
          };
        });
  }

  /**
   * Shares each key's sample among the partitions, rounding at random so that no pair is favoured.
   */
  private static long[][] quotas(long[][] sizes, double[] fractions, SplittableRandom random) {
    long[][] quotas = new long[sizes.length][fractions.length];
    for (int stratum = 0; stratum < fractions.length; stratum++) {
      long total = 0;
      for (long[] partition : sizes) {
        total += partition[stratum];
      }
      long wanted = (long) Math.ceil(total * fractions[stratum]);
      double offset = random.nextDouble();
      long seen = 0;
      long given = 0;
      for (int partition = 0; partition < sizes.length; partition++) {
        seen += sizes[partition][stratum];
        long due = seen == total ? wanted : (long) (offset + (double) seen * wanted / total);
        quotas[partition][stratum] = due - given;
        given = due;
      }
    }
    return quotas;
  }

  /** Numbers the keys that have a fraction. */
  private static final class Strata implements Serializable {
    private static final long serialVersionUID = 1;

    final double[] fractions;
    private final ShippedValue keys;
    private transient @Nullable Map<Object, Integer> numbers;

    Strata(ApiCall call, boolean withReplacement, Map<?, Double> given) {
      @Nullable Object[] listed = new Object[given.size()];
      fractions = new double[given.size()];
      int stratum = 0;
      for (Map.Entry<?, Double> entry : given.entrySet()) {
        Samples.requireFraction(withReplacement, entry.getValue());
        listed[stratum] = entry.getKey();
        fractions[stratum++] = entry.getValue();
      }
      keys = ShippedValue.of(call, listed);
    }

    int of(@Nullable Object pair) {
      if (numbers == null) {
        numbers = new KeyMap<>();
        Object[] listed = (Object[]) Objects.requireNonNull(keys.copy());
        for (int stratum = 0; stratum < listed.length; stratum++) {
          numbers.put(listed[stratum], stratum);
        }
      }
      Integer stratum = numbers.get(Pairs.key(pair));
      if (stratum == null) {
        throw new NoSuchElementException(
            "key not found: " + Pairs.key(pair) + ". Every key needs a sampling fraction.");
      }
      return stratum;
    }
  }
}
