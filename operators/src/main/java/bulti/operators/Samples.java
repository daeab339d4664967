package bulti.operators;

import bulti.core.plan.PlanNode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Random;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Picks records at random. A seed picks the same records each time. */
public final class Samples {
  /** A fraction that the caller computed may pass 1 by a rounding error. */
  private static final double ONE = 1 + 1e-6;

  private Samples() {}

  public static PlanNode fraction(
      ApiCall call, PlanNode parent, boolean withReplacement, double fraction, long seed) {
    requireFraction(withReplacement, fraction);
    return drawn(
        call,
        parent,
        seed,
        (partition, random) -> record -> RandomVariates.copies(random, withReplacement, fraction));
  }

  /** Datasets that share the records out in proportion to the weights. */
  public static List<PlanNode> split(ApiCall call, PlanNode parent, double[] weights, long seed) {
    String given = Arrays.toString(weights);
    double total = 0;
    for (double weight : weights) {
      Arguments.require(
          weight >= 0 && Double.isFinite(weight), "Weights must be nonnegative", given);
      total += weight;
    }
    Arguments.require(total > 0, "Sum of weights must be positive", given);
    List<PlanNode> parts = new ArrayList<>();
    double below = 0;
    for (double weight : weights) {
      parts.add(band(call, parent, below / total, (below + weight) / total, seed));
      below += weight;
    }
    return parts;
  }

  /**
   * Exactly {@code count} records in random order, or all there are. One job counts the partitions;
   * the driver then draws positions, and a second job fetches as many as fell in each.
   */
  public static List<@Nullable Object> take(
      ApiCall call, PlanNode dataset, boolean withReplacement, int count, long seed) {
    Arguments.require(count >= 0, "The size of a sample cannot be negative", count);
    List<@Nullable Object> sample = new ArrayList<>();
    long[] sizes = count == 0 ? new long[0] : Counts.of(call.run(dataset, Counts.FUNCTION));
    long total = Arrays.stream(sizes).sum();
    if (total == 0) {
      return sample;
    }
    Random random = new Random(new SplittableRandom(seed).nextLong());
    SortedMap<Long, Integer> positions = draw(random, total, count, withReplacement);
    List<Collection<Integer>> copies = new ArrayList<>();
    long start = 0;
    for (long size : sizes) {
      copies.add(positions.subMap(start, start + size).values());
      start += size;
    }
    int[] quotas = copies.stream().mapToInt(Collection::size).toArray();
    Iterator<Collection<Integer>> partitions = copies.iterator();
    for (Reservoir.Sample fetched :
        Reservoir.sample(
            call.repeating(), dataset, quotas, Double.POSITIVE_INFINITY, false, seed)) {
      Iterator<Integer> times = partitions.next().iterator();
      List<@Nullable Object> records = new ArrayList<>(fetched.records());
      Collections.shuffle(records, random);
      records.forEach(record -> sample.addAll(Collections.nCopies(times.next(), record)));
    }
    Collections.shuffle(sample, random);
    return sample;
  }

  static void requireFraction(boolean withReplacement, double fraction) {
    Arguments.require(
        fraction >= 0 && Double.isFinite(fraction), "A fraction must be nonnegative", fraction);
    Arguments.require(
        withReplacement || fraction <= ONE,
        "Without replacement, a fraction must be between 0 and 1",
        fraction);
  }

  /** How often each position is drawn. Without replacement this is Floyd's algorithm. */
  private static SortedMap<Long, Integer> draw(
      Random random, long total, int count, boolean withReplacement) {
    SortedMap<Long, Integer> positions = new TreeMap<>();
    if (withReplacement) {
      random.longs(count, 0, total).forEach(each -> positions.merge(each, 1, Integer::sum));
      return positions;
    }
    for (long last = Math.max(0, total - count); last < total; last++) {
      if (positions.putIfAbsent(random.nextLong(last + 1), 1) != null) {
        positions.put(last, 1);
      }
    }
    return positions;
  }

  private static PlanNode band(ApiCall call, PlanNode parent, double from, double to, long seed) {
    return drawn(
        call,
        parent,
        seed,
        (partition, random) ->
            record -> {
              double draw = random.nextDouble();
              return from <= draw && draw < to ? 1 : 0;
            });
  }

  /** Each record as often as it is drawn, from numbers that the seed and its partition decide. */
  static PlanNode drawn(ApiCall call, PlanNode parent, long seed, Drawing drawing) {
    return call.perPartition(
        parent,
        true,
        (partition, inputs, scope) ->
            new RepeatingIterator(
                inputs.open(0),
                drawing.copiesIn(partition, RandomVariates.generator(seed, partition))));
  }

  /** Says for each record of a partition, in turn, how many copies the sample gets. */
  interface Drawing extends Serializable {
    ToLongFunction<@Nullable Object> copiesIn(int partition, SplittableRandom random);
  }
}
