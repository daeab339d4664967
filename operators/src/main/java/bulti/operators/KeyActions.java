package bulti.operators;

import bulti.core.bytes.Codec;
import bulti.core.function.Binary;
import bulti.core.key.Keys;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Actions that answer by key. On the driver too, keys match as they do in a shuffle. */
public final class KeyActions {
  private KeyActions() {}

  /** A key that has several values keeps its last. */
  public static Map<@Nullable Object, @Nullable Object> collectAsMap(ApiCall call, PlanNode pairs) {
    Map<@Nullable Object, @Nullable Object> map = new KeyMap<>();
    for (List<@Nullable Object> partition : call.run(pairs, Concatenation.FUNCTION)) {
      for (Object pair : partition) {
        map.put(Pairs.key(pair), Pairs.value(pair));
      }
    }
    return map;
  }

  public static Map<@Nullable Object, @Nullable Object> countByKey(ApiCall call, PlanNode pairs) {
    return sums(call, Pairs.withoutValues(call, pairs));
  }

  public static Map<@Nullable Object, @Nullable Object> countByValue(
      ApiCall call, PlanNode records) {
    return sums(call, Pairs.asKeys(call, records));
  }

  /** Reduces each partition, and merges the results on the driver with no shuffle. */
  public static Map<@Nullable Object, @Nullable Object> reduceLocally(
      ApiCall call, PlanNode pairs, Binary<?, ?, ?> function) {
    KeyMap<@Nullable Object, @Nullable Object> merged = new KeyMap<>();
    call.merge(pairs, reducing(function), pair -> merge(merged, pair, function, null));
    return merged;
  }

  /** Reads only the key's partition, if the dataset is partitioned. */
  public static List<@Nullable Object> lookup(ApiCall call, PlanNode pairs, @Nullable Object key) {
    ShippedValue shipped = ShippedValue.of(call, key);
    PartitionFunction values =
        (partition, inputs, scope) -> {
          Object wanted = shipped.copy();
          return new MappingIterator(
              new RepeatingIterator(
                  inputs.open(0), pair -> Keys.equal(wanted, Pairs.key(pair)) ? 1 : 0),
              Pairs::value);
        };
    Partitioning partitioning = pairs.partitioning();
    return Actions.flatten(
        partitioning == null || pairs.partitions() == 0
            ? call.run(pairs, values)
            : call.run(pairs, List.of(partitioning.getPartition(key)), values));
  }

  /** Makes a pair for each of a partition's keys, in memory. */
  static PartitionFunction reducing(Binary<?, ?, ?> function) {
    return (partition, inputs, scope) -> {
      Codec codec = scope.executor().codecs().newCodec();
      KeyMap<@Nullable Object, @Nullable Object> reduced = new KeyMap<>();
      inputs.open(0).forEachRemaining(pair -> merge(reduced, pair, function, codec));
      return reduced.entrySet().stream()
          .map(entry -> new Tuple2<>(entry.getKey(), entry.getValue()))
          .iterator();
    };
  }

  /** With a codec, a key's first pair is copied, since the user may reuse its objects. */
  static void merge(
      KeyMap<@Nullable Object, @Nullable Object> map,
      @Nullable Object pair,
      Binary<?, ?, ?> function,
      @Nullable Codec codec) {
    Object key = Pairs.key(pair);
    if (map.holds(key)) {
      map.put(key, Functions.call(function, map.get(key), Pairs.value(pair)));
    } else {
      Object kept = codec == null ? pair : RecordCopies.snapshot(pair, codec);
      map.put(Pairs.key(kept), Pairs.value(kept));
    }
  }

  private static Map<@Nullable Object, @Nullable Object> sums(ApiCall call, PlanNode ones) {
    return collectAsMap(call, Aggregations.sum(call, ones, Partitionings.choose(call, ones)));
  }
}
