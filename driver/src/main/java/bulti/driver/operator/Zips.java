package bulti.driver.operator;

import bulti.core.function.Binary;
import bulti.core.plan.Dataset;
import bulti.core.plan.Operator;
import bulti.core.plan.Wiring;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Pairs records by their position. */
public final class Zips {
  private Zips() {}

  public static Dataset zip(Call call, Dataset left, Dataset right) {
    return call.wired(
        List.of(left, right),
        Wiring.ALIGNED,
        (partition, inputs, scope) -> new InStep(partition, inputs.open(0), inputs.open(1)),
        null);
  }

  public static Dataset zipPartitions(
      Call call, Dataset left, Dataset right, Binary<?, ?, ?> function) {
    Binary<Object, Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.wired(
        List.of(left, right),
        Wiring.ALIGNED,
        (partition, inputs, scope) ->
            Partitions.records(untyped.call(inputs.open(0), inputs.open(1))),
        null);
  }

  /** Runs a job that counts every partition but the last. */
  public static Dataset withIndex(Call call, Dataset parent) {
    long[] starts = new long[parent.partitions()];
    if (starts.length > 1) {
      List<Integer> counted = IntStream.range(0, starts.length - 1).boxed().toList();
      long[] sizes = Counts.of(call.run(countable(parent), counted, Counts.FUNCTION));
      for (int partition = 1; partition < starts.length; partition++) {
        starts[partition] = starts[partition - 1] + sizes[partition - 1];
      }
    }
    return call.perPartition(
        parent,
        false,
        (partition, inputs, scope) -> {
          Iterator<?> records = inputs.open(0);
          if (partition + 1 < starts.length) {
            records = new AsCounted(records, starts[partition + 1] - starts[partition]);
          }
          return number(records, starts[partition], 1);
        });
  }

  public static Dataset withUniqueId(Call call, Dataset parent) {
    int partitions = parent.partitions();
    return call.perPartition(
        parent, false, (partition, inputs, scope) -> number(inputs.open(0), partition, partitions));
  }

  /** The earliest dataset with the same sizes, so that counting calls no function it need not. */
  private static Dataset countable(Dataset dataset) {
    Dataset earliest = dataset;
    while (!earliest.storage().keeps()
        && earliest.operator() instanceof Operator.PerRecord each
        && (each.step() == Operator.Step.MAP || each.step() == Operator.Step.KEY_BY)) {
      earliest = earliest.parents().get(0);
    }
    return earliest;
  }

  private static Iterator<?> number(Iterator<?> records, long first, long stride) {
    long[] last = {first - stride};
    return new Mapping(
        records,
        record -> {
          last[0] += stride;
          return new Tuple2<>(record, last[0]);
        });
  }

  /**
   * Fails a partition whose size has changed since it was counted, as indexes would repeat or skip.
   */
  private static final class AsCounted implements Iterator<@Nullable Object> {
    private final Iterator<?> records;
    private long left;

    AsCounted(Iterator<?> records, long count) {
      this.records = records;
      this.left = count;
    }

    @Override
    public boolean hasNext() {
      boolean more = records.hasNext();
      require(more == (left > 0));
      return more;
    }

    @Override
    public @Nullable Object next() {
      Object record = records.next();
      require(left-- > 0);
      return record;
    }

    @Override
    public void forEachRemaining(Consumer<? super @Nullable Object> action) {
      records.forEachRemaining(
          record -> {
            require(left-- > 0);
            action.accept(record);
          });
      require(left == 0);
    }

    private static void require(boolean asCounted) {
      if (!asCounted) {
        throw new MisuseException(
            "The input of zipWithIndex is not deterministic: a partition has changed its size since"
                + " it was counted. Persist or checkpoint the RDD first, or use zipWithUniqueId.");
      }
    }
  }

  private record InStep(int partition, Iterator<?> left, Iterator<?> right)
      implements Iterator<Object> {
    @Override
    public boolean hasNext() {
      boolean more = left.hasNext();
      if (more != right.hasNext()) {
        throw new MisuseException(
            "Can only zip RDDs with same number of elements in each partition, but the "
                + (more ? "first" : "second")
                + " has more in partition "
                + partition
                + ". Join their zipWithIndex numbers instead.");
      }
      return more;
    }

    @Override
    public Object next() {
      return new Tuple2<>(left.next(), right.next());
    }
  }
}
