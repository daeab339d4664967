package bulti.operators;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Wiring;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Pairs records by their position. */
public final class Zips {
  private Zips() {}

  public static PlanNode zip(ApiCall call, PlanNode left, PlanNode right) {
    return call.wired(
        List.of(left, right),
        Wiring.ALIGNED,
        (partition, inputs, scope) -> new InStep(partition, inputs.open(0), inputs.open(1)),
        null);
  }

  public static PlanNode zipPartitions(
      ApiCall call, PlanNode left, PlanNode right, Binary<?, ?, ?> function) {
    Binary<Object, Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.wired(
        List.of(left, right),
        Wiring.ALIGNED,
        (partition, inputs, scope) ->
            Partitions.records(
                untyped.call(Partitions.input(inputs, 0), Partitions.input(inputs, 1))),
        null);
  }

  /** As the other, for a function that is given a list with an iterator for each dataset. */
  public static PlanNode zipPartitions(
      ApiCall call, List<PlanNode> datasets, boolean keepsKeys, Unary<?, ?> function) {
    Unary<Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.wired(
        datasets,
        Wiring.ALIGNED,
        (partition, inputs, scope) -> {
          List<Iterator<?>> sides = new ArrayList<>();
          while (sides.size() < inputs.size()) {
            sides.add(Partitions.input(inputs, sides.size()));
          }
          return Partitions.records(untyped.call(sides));
        },
        keepsKeys ? datasets.get(0).partitioning() : null);
  }

  /** Runs a job that counts every partition but the last. */
  public static PlanNode withIndex(ApiCall call, PlanNode parent) {
    long[] starts = new long[parent.partitions()];
    if (starts.length > 1) {
      List<Integer> counted = IntStream.range(0, starts.length - 1).boxed().toList();
      long[] sizes = Counts.of(call.preparing().run(countable(parent), counted, Counts.FUNCTION));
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
          return new Numbering(records, starts[partition], 1);
        });
  }

  public static PlanNode withUniqueId(ApiCall call, PlanNode parent) {
    int partitions = parent.partitions();
    return call.perPartition(
        parent,
        false,
        (partition, inputs, scope) -> new Numbering(inputs.open(0), partition, partitions));
  }

  /** The earliest dataset with the same sizes, so that counting calls no function it need not. */
  private static PlanNode countable(PlanNode dataset) {
    PlanNode earliest = dataset;
    while (!earliest.storage().keeps()
        && earliest.operator() instanceof Operator.PerRecord each
        && (each.step() == Operator.Step.MAP || each.step() == Operator.Step.KEY_BY)) {
      earliest = earliest.parents().get(0);
    }
    return earliest;
  }

  /** A record whose function threw keeps its number, for a reader that goes on after it. */
  private static final class Numbering implements Iterator<Object> {
    private final Iterator<?> records;
    private final long stride;
    private long last;

    Numbering(Iterator<?> records, long first, long stride) {
      this.records = records;
      this.stride = stride;
      this.last = first - stride;
    }

    @Override
    public boolean hasNext() {
      return records.hasNext();
    }

    @Override
    public Object next() {
      last += stride;
      return new Tuple2<>(records.next(), last);
    }

    @Override
    public void forEachRemaining(Consumer<? super Object> action) {
      records.forEachRemaining(
          record -> {
            last += stride;
            action.accept(new Tuple2<>(record, last));
          });
    }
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
      if (left == 0 && !hasNext()) {
        throw new NoSuchElementException();
      }
      left--;
      return records.next();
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
