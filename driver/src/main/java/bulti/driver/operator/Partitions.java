package bulti.driver.operator;

import bulti.core.function.Binary;
import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Dataset;
import bulti.core.plan.Partitioning;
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

  public static Dataset map(Call call, Dataset parent, Unary<?, ?> function, boolean keepsKeys) {
    Unary<Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.perPartition(
        parent, keepsKeys, (partition, inputs, scope) -> records(untyped.call(inputs.open(0))));
  }

  public static Dataset mapWithIndex(
      Call call, Dataset parent, Binary<Integer, ?, ?> function, boolean keepsKeys) {
    Binary<Object, Object, Object> untyped = Functions.untyped(call.checked(function));
    return call.perPartition(
        parent,
        keepsKeys,
        (partition, inputs, scope) -> records(untyped.call(partition, inputs.open(0))));
  }

  /** Each partition as one list. */
  public static Dataset glom(Call call, Dataset parent) {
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
  public static Dataset repartition(Call call, Dataset parent, int partitions) {
    Arguments.requirePositivePartitions(partitions);
    Dataset dealt =
        call.perPartition(
            parent,
            false,
            (partition, inputs, scope) -> {
              int[] turn = {new SplittableRandom(partition).nextInt(partitions)};
              return new Mapping(
                  inputs.open(0),
                  record -> {
                    turn[0] = turn[0] + 1 == partitions ? 0 : turn[0] + 1;
                    return new Tuple2<>(turn[0], record);
                  });
            });
    Partitioning numbered = new Partitionings.Numbered(partitions);
    return Pairs.values(call, call.byKey(dealt, numbered, new Arrangement.AsWritten()));
  }

  /** Returns the parent itself if it is partitioned this way already. */
  public static Dataset placeByKey(Call call, Dataset pairs, Partitioning partitioning) {
    return partitioning.equals(pairs.partitioning())
        ? pairs
        : call.byKey(pairs, partitioning, new Arrangement.AsWritten());
  }

  static Iterator<?> records(@Nullable Object returned) {
    return new AskedOnce(
        (Iterator<?>)
            Objects.requireNonNull(
                returned, "The function returned null in place of an iterator."));
  }
}
