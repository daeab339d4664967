package bulti.operators;

import bulti.core.bytes.Codec;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.size.ObjectSizes;
import bulti.core.task.TaskScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A uniform sample of fixed size from one pass over a partition. It draws how many records to skip
 * (Li's Algorithm L), so most records cost one comparison.
 */
final class Reservoir implements Consumer<@Nullable Object> {
  /** Some records out of {@code population}. */
  record Sample(long population, List<@Nullable Object> records) {}

  /** A sort then still has the 60 keys for each range that Spark takes. */
  private static final int MOST_SHRINKAGE = 5;

  private final int fewest;
  private final double room;
  private final boolean keysOnly;
  private final SplittableRandom random;
  private final Snapshots snapshots;
  private final List<@Nullable Object> kept = new ArrayList<>();
  private int capacity;
  private long picks;
  private double pickedBytes;
  private double threshold = 1;
  private long seen;
  private long nextPick;

  private Reservoir(
      int capacity, double bytesEach, boolean keysOnly, SplittableRandom random, Codec codec) {
    this.capacity = capacity;
    this.fewest = (capacity + MOST_SHRINKAGE - 1) / MOST_SHRINKAGE;
    this.room = capacity * bytesEach;
    this.keysOnly = keysOnly;
    this.random = random;
    this.snapshots = new Snapshots(codec);
  }

  /**
   * A sample of each partition, of at most its quota. One whose quota is zero is not read.
   *
   * @param bytesEach where records take more memory than this on average, fewer are kept
   */
  static List<Sample> sample(
      ApiCall call, PlanNode dataset, int[] quotas, double bytesEach, boolean keysOnly, long seed) {
    List<Sample> samples =
        new ArrayList<>(Collections.nCopies(quotas.length, new Sample(0, List.of())));
    List<Integer> wanted = new ArrayList<>();
    for (int partition = 0; partition < quotas.length; partition++) {
      if (quotas[partition] > 0) {
        wanted.add(partition);
      }
    }
    if (!wanted.isEmpty()) {
      Iterator<Integer> partitions = wanted.iterator();
      for (List<@Nullable Object> sent :
          call.run(dataset, wanted, new Fill(quotas, bytesEach, keysOnly, seed))) {
        long population = (Long) Objects.requireNonNull(sent.get(sent.size() - 1));
        samples.set(partitions.next(), new Sample(population, sent.subList(0, sent.size() - 1)));
      }
    }
    return samples;
  }

  @Override
  public void accept(@Nullable Object record) {
    if (seen++ == nextPick) {
      keep(snapshots.take(keysOnly ? Pairs.key(record) : record));
    }
  }

  private void keep(@Nullable Object record) {
    if (kept.size() < capacity) {
      kept.add(record);
    } else {
      kept.set(random.nextInt(capacity), record);
    }
    nextPick++;
    int affordable = affordable(record);
    if (kept.size() >= Math.min(capacity, affordable)) {
      capacity = kept.size();
      lowerThreshold();
      while (capacity > affordable) {
        Collections.swap(kept, random.nextInt(capacity), --capacity);
        kept.remove(capacity);
        lowerThreshold();
      }
      nextPick += RandomVariates.failuresBeforeSuccess(random, threshold);
    }
  }

  /** How many records there is room for, going by those picked so far. */
  private int affordable(@Nullable Object picked) {
    if (Double.isInfinite(room)) {
      return Integer.MAX_VALUE;
    }
    pickedBytes += Math.max(1, ObjectSizes.estimate(picked));
    return Math.max(fewest, (int) (room * ++picks / pickedBytes));
  }

  private void lowerThreshold() {
    threshold *= Math.pow(1 - random.nextDouble(), 1.0 / capacity);
  }

  /** Sends the sample, and after it the partition's size. */
  private static final class Fill implements PartitionFunction {
    private static final long serialVersionUID = 1;

    private final int[] quotas;
    private final double bytesEach;
    private final boolean keysOnly;
    private final long seed;

    Fill(int[] quotas, double bytesEach, boolean keysOnly, long seed) {
      this.quotas = quotas.clone();
      this.bytesEach = bytesEach;
      this.keysOnly = keysOnly;
      this.seed = seed;
    }

    @Override
    public Iterator<?> apply(int partition, Inputs inputs, TaskScope scope) {
      Codec codec = scope.executor().codecs().newCodec();
      Reservoir reservoir =
          new Reservoir(
              quotas[partition],
              bytesEach,
              keysOnly,
              RandomVariates.generator(seed, partition),
              codec);
      inputs.open(0).forEachRemaining(reservoir);
      reservoir.snapshots.finish();
      reservoir.kept.add(reservoir.seen);
      return reservoir.kept.iterator();
    }
  }
}
