package bulti.operators;

import bulti.core.codec.ValueCopier;
import bulti.core.function.Binary;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.core.task.TaskScope;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Combines all records into one value. Partial results merge in the order of their partitions. */
public final class Folds {
  private Folds() {}

  public static @Nullable Object reduce(ApiCall call, PlanNode dataset, Binary<?, ?, ?> function) {
    Running merged = new Running(function);
    call.merge(dataset, new Fold(null, function), merged);
    if (!merged.started) {
      throw call.failAsEmpty();
    }
    return merged.value;
  }

  /** Each partition, and then the driver, starts from a copy of {@code zero}. */
  public static @Nullable Object aggregate(
      ApiCall call,
      PlanNode dataset,
      @Nullable Object zero,
      Binary<?, ?, ?> add,
      Binary<?, ?, ?> merge) {
    ShippedValue start = ShippedValue.of(call, zero);
    Running merged = new Running(merge);
    merged.accept(start.copy());
    call.merge(dataset, new Fold(start, add), merged);
    return merged.value;
  }

  /** As {@link #reduce}, merging on executors until few results are left for the driver. */
  public static @Nullable Object treeReduce(
      ApiCall call, PlanNode dataset, Binary<?, ?, ?> function, int depth) {
    PlanNode partial = call.perPartition(dataset, false, new Fold(null, function));
    for (int width : levels(dataset.partitions(), depth)) {
      Partitioning narrower = new Partitionings.Numbered(width);
      PlanNode dealt = deal(call, partial, width);
      partial = Pairs.values(call, Aggregations.reduce(call, dealt, narrower, function));
    }
    return reduce(call, partial, function);
  }

  /**
   * As {@link #aggregate}, merging on executors until few results are left for the driver.
   *
   * @param finishOnExecutor whether a last level leaves it only one
   */
  public static @Nullable Object treeAggregate(
      ApiCall call,
      PlanNode dataset,
      @Nullable Object zero,
      Binary<?, ?, ?> add,
      Binary<?, ?, ?> merge,
      int depth,
      boolean finishOnExecutor) {
    List<Integer> levels = levels(dataset.partitions(), depth);
    if (finishOnExecutor && dataset.partitions() > 1 && !levels.contains(1)) {
      levels.add(1);
    }
    PlanNode partial =
        call.perPartition(dataset, false, new Fold(ShippedValue.of(call, zero), add));
    for (int width : levels) {
      Partitioning narrower = new Partitionings.Numbered(width);
      PlanNode dealt = deal(call, partial, width);
      partial =
          Pairs.values(call, Aggregations.aggregate(call, dealt, narrower, zero, merge, merge));
    }
    return aggregate(call, partial, zero, merge, merge);
  }

  /** The first of the least records, or of the greatest. A null order is the natural one. */
  public static @Nullable Object extreme(
      ApiCall call, PlanNode dataset, @Nullable Comparator<?> order, boolean greatest) {
    Comparator<@Nullable Object> records = Functions.ordering(order);
    Binary<Object, Object, Object> better =
        (best, next) -> {
          int comparison = records.compare(best, next);
          return (greatest ? comparison >= 0 : comparison <= 0) ? best : next;
        };
    return reduce(call, dataset, better);
  }

  /** The width of each level of the tree. A level is added only while it saves the driver work. */
  private static List<Integer> levels(int partitions, int depth) {
    Arguments.require(depth >= 1, "Depth must be greater than or equal to 1", depth);
    int fanIn = Math.max(2, (int) Math.ceil(Math.pow(partitions, 1.0 / depth)));
    List<Integer> levels = new ArrayList<>();
    int width = partitions;
    while (width > fanIn + Math.ceil((double) width / fanIn)) {
      width /= fanIn;
      levels.add(width);
    }
    return levels;
  }

  private static PlanNode deal(ApiCall call, PlanNode partial, int width) {
    return call.perPartition(
        partial,
        false,
        (partition, inputs, scope) ->
            new MappingIterator(inputs.open(0), value -> new Tuple2<>(partition % width, value)));
  }

  /** Folds a partition into one record; into none, if it is empty and there is no zero. */
  private static final class Fold implements PartitionFunction {
    private static final long serialVersionUID = 1;

    private final @Nullable ShippedValue zero;
    private final Binary<?, ?, ?> function;

    Fold(@Nullable ShippedValue zero, Binary<?, ?, ?> function) {
      this.zero = zero;
      this.function = function;
    }

    @Override
    public Iterator<?> apply(int partition, Inputs inputs, TaskScope scope) {
      Running running = new Running(function);
      if (zero != null) {
        running.accept(zero.copy());
      } else {
        running.copier = new ValueCopier(scope.executor().codecs().newCodec());
      }
      inputs.open(0).forEachRemaining(running);
      return Collections.nCopies(running.started ? 1 : 0, running.value).iterator();
    }
  }

  private static final class Running implements Consumer<@Nullable Object> {
    private final Binary<?, ?, ?> function;
    boolean started;
    @Nullable Object value;

    /** Copies a record that becomes the value: it may be reused, or cached and added into. */
    @Nullable ValueCopier copier;

    Running(Binary<?, ?, ?> function) {
      this.function = function;
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public void accept(@Nullable Object record) {
      value = started ? Functions.call(function, value, record) : record;
      if (copier != null && value == record) {
        value = copier.apply(value);
      }
      started = true;
    }
  }
}
