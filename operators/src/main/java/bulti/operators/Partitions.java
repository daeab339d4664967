package bulti.operators;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Operators that see a partition whole, or change which partition a record is in. */
public final class Partitions {
  private Partitions() {}

  public static PlanNode map(
      ApiCall call, PlanNode parent, Unary<?, ?> function, boolean keepsKeys) {
    Unary<Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.perPartition(
        parent, keepsKeys, (partition, inputs, scope) -> records(untyped.call(input(inputs, 0))));
  }

  public static PlanNode mapWithIndex(
      ApiCall call, PlanNode parent, Binary<Integer, ?, ?> function, boolean keepsKeys) {
    Binary<Object, Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.perPartition(
        parent,
        keepsKeys,
        (partition, inputs, scope) -> records(untyped.call(partition, input(inputs, 0))));
  }

  /** Each partition as one list. */
  public static PlanNode glom(ApiCall call, PlanNode parent) {
    return call.perPartition(
        parent,
        false,
        (partition, inputs, scope) -> {
          List<@Nullable Object> records = new ArrayList<>();
          inputs.open(0).forEachRemaining(records::add);
          return List.of(records).iterator();
        });
  }

  /** Deals each partition's records out in turn. A recomputed task deals them out the same way. */
  public static PlanNode repartition(ApiCall call, PlanNode parent, int partitions) {
    Arguments.requirePositivePartitions(partitions);
    PlanNode dealt =
        call.perPartition(
            parent,
            false,
            (partition, inputs, scope) -> {
              int[] turn = {new SplittableRandom(partition).nextInt(partitions)};
              return new MappingIterator(
                  inputs.open(0),
                  record -> {
                    turn[0] = turn[0] + 1 == partitions ? 0 : turn[0] + 1;
                    return new Tuple2<>(turn[0], record);
                  });
            });
    return placeByNumber(call, dealt, partitions);
  }

  /** The values of pairs whose keys are the numbers of the partitions that they go to. */
  public static PlanNode placeByNumber(ApiCall call, PlanNode pairs, int partitions) {
    Partitioning numbered = new Partitionings.Numbered(partitions);
    return Pairs.values(call, call.byKey(pairs, numbered, new Arrangement.AsWritten()));
  }

  /** Returns the parent itself if it is partitioned this way already. */
  public static PlanNode placeByKey(ApiCall call, PlanNode pairs, Partitioning partitioning) {
    return partitioning.equals(pairs.partitioning())
        ? pairs
        : call.byKey(pairs, partitioning, new Arrangement.AsWritten());
  }

  /** An input, to be handed to a user's function. */
  static Iterator<?> input(PartitionFunction.Inputs inputs, int input) {
    return new PullIterator<>(inputs.open(input));
  }

  /** What a user's function returned. One that only skipped a header gives back its input. */
  static Iterator<?> records(@Nullable Object returned) {
    if (returned instanceof PullIterator<?> input) {
      return input.remaining();
    }
    return new LookaheadIterator(
        (Iterator<?>)
            Objects.requireNonNull(
                returned, "The function returned null in place of an iterator."));
  }
}
