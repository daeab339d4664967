package bulti.driver.operator;

import bulti.core.codec.Codec;
import bulti.core.function.PartitionFunction;
import bulti.core.plan.Dataset;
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

  private final int capacity;
  private final boolean keysOnly;
  private final SplittableRandom random;
  private final Codec codec;
  private final List<@Nullable Object> kept = new ArrayList<>();
  private double threshold = 1;
  private long seen;
  private long nextPick;

  private Reservoir(int capacity, boolean keysOnly, SplittableRandom random, Codec codec) {
    this.capacity = capacity;
    this.keysOnly = keysOnly;
    this.random = random;
    this.codec = codec;
  }

  /** A sample of each partition, of at most its quota. One whose quota is zero is not read. */
  static List<Sample> sample(
      Call call, Dataset dataset, int[] quotas, boolean keysOnly, long seed) {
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
          call.run(dataset, wanted, new Fill(quotas, keysOnly, seed))) {
        long population = (Long) Objects.requireNonNull(sent.get(sent.size() - 1));
        samples.set(partitions.next(), new Sample(population, sent.subList(0, sent.size() - 1)));
      }
    }
    return samples;
  }

  @Override
  public void accept(@Nullable Object record) {
    if (seen++ == nextPick) {
      keep(Copies.snapshot(keysOnly ? Pairs.key(record) : record, codec));
    }
  }

  private void keep(@Nullable Object record) {
    if (kept.size() < capacity) {
      kept.add(record);
    } else {
      kept.set(random.nextInt(capacity), record);
    }
    nextPick++;
    if (kept.size() == capacity) {
      threshold *= Math.pow(1 - random.nextDouble(), 1.0 / capacity);
      nextPick += Draws.failuresBeforeSuccess(random, threshold);
    }
  }

  /** Sends the sample, and after it the partition's size. */
  private static final class Fill implements PartitionFunction {
    private static final long serialVersionUID = 1;

    private final int[] quotas;
    private final boolean keysOnly;
    private final long seed;

    Fill(int[] quotas, boolean keysOnly, long seed) {
      this.quotas = quotas.clone();
      this.keysOnly = keysOnly;
      this.seed = seed;
    }

    @Override
    public Iterator<?> apply(int partition, Inputs inputs, TaskScope scope) {
      Codec codec = scope.executor().codecs().newCodec();
      Reservoir reservoir =
          new Reservoir(quotas[partition], keysOnly, Draws.generator(seed, partition), codec);
      inputs.open(0).forEachRemaining(reservoir);
      reservoir.kept.add(reservoir.seen);
      return reservoir.kept.iterator();
    }
  }
}
