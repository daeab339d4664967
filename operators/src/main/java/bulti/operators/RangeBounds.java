package bulti.operators;

import bulti.core.bytes.ByteInput;
import bulti.core.key.Keys;
import bulti.core.key.RangeIndex;
import bulti.core.plan.PlanNode;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys that cut a dataset into ranges of about equal size, found from a sample. */
public final class RangeBounds implements Serializable {
  private static final long serialVersionUID = 1;

  /** A range's size then varies by about 6%, and a sort waits for its largest range. */
  private static final int SAMPLES_PER_RANGE = 300;

  /** Even if each place holds just one key, a range's size then varies by about an eighth. */
  private static final int PLACES_PER_RANGE = 64;

  private static final int MOST_SAMPLES = 1_000_000;

  /**
   * Past this the sample of large keys shrinks. It is fixed, so that ranges never depend on memory.
   */
  private static final long SAMPLE_BYTES = 32 << 20;

  private final ApiAdapter adapter;
  private final byte[] encoded;
  private final int count;
  private final @Nullable Comparator<?> order;
  private final boolean ascending;
  private transient volatile @Nullable Object @Nullable [] decoded;
  private transient volatile @Nullable RangeIndex index;

  private RangeBounds(
      ApiAdapter adapter, List<?> bounds, @Nullable Comparator<?> order, boolean ascending) {
    this.adapter = adapter;
    this.encoded = RecordCopies.encode(bounds.toArray(), adapter.newCodec());
    this.count = bounds.size();
    this.order = order;
    this.ascending = ascending;
  }

  /**
   * Samples the keys, which runs a job. Where they are few, there are fewer ranges than asked for.
   *
   * @param order null for the keys' natural order
   * @param hint the least number of samples for each range
   */
  public static RangeBounds sample(
      ApiCall call,
      PlanNode pairs,
      int ranges,
      @Nullable Comparator<?> order,
      boolean ascending,
      int hint) {
    Arguments.require(ranges >= 0, "The number of partitions cannot be negative", ranges);
    Arguments.require(hint > 0, "The number of samples for each partition must be positive", hint);
    Comparator<?> given = Sorts.checked(call, order);
    List<?> bounds = List.of();
    if (ranges > 1 && pairs.partitions() > 0) {
      long wanted = Math.min(MOST_SAMPLES, (long) ranges * Math.max(hint, SAMPLES_PER_RANGE));
      ApiCall sampling = call.preparing();
      Excerpts excerpts = Excerpts.of(sampling, pairs, (long) ranges * PLACES_PER_RANGE);
      if (excerpts != null) {
        List<Candidate> found = candidates(sampling, excerpts.records(), wanted);
        double count = weightOf(found);
        if (2 * count >= wanted && excerpts.areSpread(sampling, Math.round(count))) {
          bounds = cut(found, ranges, Functions.ordering(given));
        }
      }
      if (bounds.size() < ranges - 1) {
        bounds = cut(candidates(sampling, pairs, wanted), ranges, Functions.ordering(given));
      }
    }
    return new RangeBounds(call.adapter(), bounds, given, ascending);
  }

  public int partitions() {
    return count + 1;
  }

  /** A key that equals a bound goes with the keys below it. */
  public int partitionOf(@Nullable Object key) {
    int range = order == null ? index().range(key) : RangeIndex.UNKNOWN;
    if (range == RangeIndex.UNKNOWN) {
      range = Keys.range(key, bounds(), Functions.ordering(order));
    }
    return ascending ? range : count - range;
  }

  boolean follows(@Nullable Comparator<?> other, boolean upwards) {
    return ascending == upwards && follows(other);
  }

  boolean follows(@Nullable Comparator<?> other) {
    return Objects.equals(order, other);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof RangeBounds that
        && ascending == that.ascending
        && follows(that.order)
        && Keys.equal(bounds(), that.bounds());
  }

  @Override
  public int hashCode() {
    return 31 * Keys.hash(bounds()) + Boolean.hashCode(ascending);
  }

  private @Nullable Object[] bounds() {
    @Nullable Object[] bounds = decoded;
    if (bounds == null) {
      bounds = (Object[]) Objects.requireNonNull(adapter.newCodec().read(new ByteInput(encoded)));
      decoded = bounds;
    }
    return bounds;
  }

  private RangeIndex index() {
    RangeIndex known = index;
    if (known == null) {
      known = new RangeIndex(bounds());
      index = known;
    }
    return known;
  }

  /** One pass is enough, unless a few partitions hold most of the keys: those are sampled again. */
  private static List<Candidate> candidates(ApiCall call, PlanNode pairs, long wanted) {
    double bytesEach = (double) SAMPLE_BYTES / wanted;
    int[] quotas = new int[pairs.partitions()];
    Arrays.fill(quotas, (int) ((wanted + quotas.length - 1) / quotas.length));
    List<Reservoir.Sample> samples =
        Reservoir.sample(call, pairs, quotas, bytesEach, true, pairs.id());
    long total = 0;
    for (Reservoir.Sample sample : samples) {
      total += sample.population();
    }
    for (int partition = 0; partition < quotas.length; partition++) {
      double population = (double) samples.get(partition).population();
      double fair = Math.min(population, population / total * wanted);
      quotas[partition] = fair > 10.0 * quotas[partition] ? (int) fair : 0;
    }
    List<Reservoir.Sample> larger =
        Reservoir.sample(call, pairs, quotas, bytesEach, true, pairs.id());
    List<Candidate> candidates = new ArrayList<>();
    for (int partition = 0; partition < quotas.length; partition++) {
      Reservoir.Sample sample = (quotas[partition] > 0 ? larger : samples).get(partition);
      for (Object key : sample.records()) {
        double weight = (double) sample.population() / sample.records().size();
        candidates.add(new Candidate(key, weight));
      }
    }
    return candidates;
  }

  private static List<?> cut(
      List<Candidate> candidates, int ranges, Comparator<@Nullable Object> order) {
    candidates.sort((left, right) -> order.compare(left.key, right.key));
    int possible = Math.min(ranges, candidates.size());
    double total = weightOf(candidates);
    List<@Nullable Object> bounds = new ArrayList<>();
    double below = 0;
    for (Candidate candidate : candidates) {
      below += candidate.weight;
      int cuts = bounds.size();
      if (cuts + 1 < possible
          && below * possible >= total * (cuts + 1)
          && (cuts == 0 || order.compare(candidate.key, bounds.get(cuts - 1)) > 0)) {
        bounds.add(candidate.key);
      }
    }
    return bounds;
  }

  private static double weightOf(List<Candidate> candidates) {
    double total = 0;
    for (Candidate candidate : candidates) {
      total += candidate.weight;
    }
    return total;
  }

  /** A sampled key, and how many keys it stands for. */
  private record Candidate(@Nullable Object key, double weight) {}
}
