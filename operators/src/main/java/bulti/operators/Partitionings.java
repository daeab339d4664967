package bulti.operators;

import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.driver.DriverSettings;
import bulti.driver.Engine;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import scala.Tuple2;

/** Chooses partitionings, and holds those that operators use out of the user's sight. */
public final class Partitionings {

  private Partitionings() {}

  /**
   * The widest partitioning that one of the datasets has already, unless it is ten times narrower
   * than another of them; otherwise a new one by hash.
   */
  public static Partitioning choose(Engine engine, ApiAdapter adapter, List<PlanNode> datasets) {
    Partitioning existing = null;
    int widest = 0;
    for (PlanNode dataset : datasets) {
      widest = Math.max(widest, dataset.partitions());
      Partitioning own = dataset.partitioning();
      if (own != null && own.numPartitions() > (existing == null ? 0 : existing.numPartitions())) {
        existing = own;
      }
    }
    boolean configured = engine.settings().isSet(DriverSettings.DEFAULT_PARALLELISM);
    int wanted = configured ? engine.defaultParallelism() : widest;
    if (existing != null
        && (widest < 10L * existing.numPartitions() || wanted <= existing.numPartitions())) {
      return existing;
    }
    return adapter.hashPartitioning(wanted);
  }

  static Partitioning choose(ApiCall call, PlanNode... datasets) {
    return choose(call.engine(), call.adapter(), List.of(datasets));
  }

  /** Places keys that are partition numbers. */
  public record Numbered(int numPartitions) implements Partitioning {
    @Override
    public int getPartition(@Nullable Object key) {
      return (Integer) Objects.requireNonNull(key);
    }
  }

  /** Places keys that are whole pairs where the pairs themselves would go. */
  record ByPairKey(Partitioning pairs) implements Partitioning {
    @Override
    public int numPartitions() {
      return pairs.numPartitions();
    }

    @Override
    public int getPartition(@Nullable Object key) {
      return pairs.getPartition(key instanceof Tuple2<?, ?> pair ? pair._1() : key);
    }
  }
}
