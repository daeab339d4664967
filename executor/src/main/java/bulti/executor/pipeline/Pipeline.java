package bulti.executor.pipeline;

import bulti.core.bytes.Codec;
import bulti.core.closure.Closures;
import bulti.core.function.CountableCursor;
import bulti.core.function.Rethrow;
import bulti.core.message.BlockId;
import bulti.core.plan.Arrangement;
import bulti.core.plan.Operator;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Routes;
import bulti.core.plan.ShuffleId;
import bulti.core.plan.Split;
import bulti.core.plan.StagePlan;
import bulti.core.task.TaskScope;
import bulti.executor.arrange.Combining;
import bulti.executor.arrange.Grouping;
import bulti.executor.records.PairInput;
import bulti.executor.records.PairReader;
import bulti.executor.records.WholePairs;
import bulti.executor.records.Workspace;
import bulti.executor.sort.Sorting;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Opens the partitions of a stage's datasets for one task. */
public final class Pipeline {
  /** Opens this task's share of a shuffle. */
  public interface Shuffles {
    PairReader open(ShuffleId shuffle, int partition);
  }

  private final StagePlan plan;
  private final Object[] code;
  private final Map<BlockId, byte[]> splits;
  private final TaskScope scope;
  private final Workspace workspace;
  private final Cancellation cancellation;
  private final PartitionCache cache;
  private final AccumulatorLedger ledger;
  private final Shuffles shuffles;
  private final Map<Integer, Integer> depths = new HashMap<>();
  private final Map<Integer, StagePlan.Node> byId = new HashMap<>();

  /** A pipeline over the task's own copy of the user's {@code code}. */
  public Pipeline(
      StagePlan plan,
      Object[] code,
      Map<BlockId, byte[]> splits,
      TaskScope scope,
      Workspace workspace,
      Cancellation cancellation,
      PartitionCache cache,
      AccumulatorLedger ledger,
      Shuffles shuffles) {
    this.plan = plan;
    this.code = code;
    this.splits = splits;
    this.scope = scope;
    this.workspace = workspace;
    this.cancellation = cancellation;
    this.cache = cache;
    this.ledger = ledger;
    this.shuffles = shuffles;
  }

  /** The records of the task's partition of the stage's last dataset. */
  public Iterator<@Nullable Object> open() {
    return open(plan.nodes().get(0), scope.identity().partition());
  }

  /** The records of a partition of the dataset with this id; null if the stage lacks it. */
  public @Nullable Iterator<@Nullable Object> open(int dataset, int partition) {
    if (byId.isEmpty()) {
      plan.nodes().forEach(node -> byId.put(node.dataset(), node));
    }
    StagePlan.Node node = byId.get(dataset);
    return node == null ? null : open(node, partition);
  }

  private Iterator<@Nullable Object> open(StagePlan.Node node, int partition) {
    if (!node.storage().keeps()) {
      return node.dataset() == plan.repeated() && RepeatMeter.measures(scope.identity().partition())
          ? new RepeatMeter(node.dataset(), scope, () -> compute(node, partition))
          : compute(node, partition);
    }
    BlockId block = new BlockId(node.dataset(), partition);
    return new Cancellable(
        ledger.open(cache, block, node.storage(), () -> compute(node, partition)), cancellation);
  }

  private Iterator<@Nullable Object> compute(StagePlan.Node node, int partition) {
    Operator operator = node.operator();
    if (operator instanceof Operator.PerRecord perRecord) {
      return OperatorChain.over(
          open(parent(node, 0), partition),
          perRecord.step(),
          perRecord.function().copyIn(code),
          cancellation);
    }
    try {
      Iterator<?> records;
      if (operator instanceof Operator.Read read) {
        records = read.source().read(split(node, partition), scope);
      } else if (operator instanceof Operator.PerPartition perPartition) {
        PartitionFunction function = perPartition.function().copyIn(code);
        records = function.apply(partition, inputs(node, partition), scope);
        Objects.requireNonNull(records, "A function on partitions returned null, not an iterator.");
      } else {
        records = arrange(node, partition, ((Operator.ByKey) operator).arrangement().copyIn(code));
      }
      return records instanceof Cancellable checked
          ? checked
          : new Cancellable(records, cancellation);
    } catch (Exception e) {
      throw Rethrow.unchecked(e);
    }
  }

  private StagePlan.Node parent(StagePlan.Node node, int index) {
    return plan.nodes().get(node.parents().get(index));
  }

  private Split split(StagePlan.Node node, int partition) throws IOException {
    byte[] split = splits.get(new BlockId(node.dataset(), partition));
    if (split == null) {
      throw new IOException(
          "A task reads partition %d of RDD %d, which its dependencies do not lead to. Name every partition that compute reads in getParents."
              .formatted(partition, node.dataset()));
    }
    return (Split) Closures.deserialize(split, scope.executor().loader());
  }

  private PartitionFunction.Inputs inputs(StagePlan.Node node, int partition) {
    List<Routes.Slice> slices = node.routes().inputs(partition);
    return new PartitionFunction.Inputs() {
      @Override
      public int size() {
        return slices.size();
      }

      @Override
      public Iterator<@Nullable Object> open(int input) {
        Routes.Slice slice = slices.get(input);
        return Pipeline.this.open(parent(node, slice.parent()), slice.partition());
      }

      @Override
      public Split split() throws IOException {
        return Pipeline.this.split(node, partition);
      }
    };
  }

  private Iterator<@Nullable Object> arrange(
      StagePlan.Node node, int partition, Arrangement arrangement) {
    IntFunction<PairInput> inputs =
        side ->
            node.parents().get(side) == StagePlan.SHUFFLED
                ? new PairInput.Stored(
                    shuffles.open(new ShuffleId(node.dataset(), side), partition))
                : new PairInput.Live(open(parent(node, side), partition));
    if (arrangement instanceof Arrangement.Grouped grouped) {
      boolean allStored =
          Collections.frequency(node.parents(), StagePlan.SHUFFLED) == node.parents().size();
      return Grouping.of(
          workspace,
          grouped,
          node.dataset(),
          node.parents().size(),
          allStored,
          deepestFirst(node, inputs));
    } else if (arrangement instanceof Arrangement.Combined combined) {
      return Combining.of(workspace, combined, inputs.apply(0));
    } else if (arrangement instanceof Arrangement.Sorted sorted) {
      return Sorting.of(workspace, sorted, inputs.apply(0));
    }
    return asWritten(inputs.apply(0));
  }

  /**
   * Opens the side with the longest lineage before the grouping holds anything. Otherwise each join
   * of a chain would keep its table while the joins below it fill theirs.
   */
  private IntFunction<PairInput> deepestFirst(StagePlan.Node node, IntFunction<PairInput> inputs) {
    int deepest = 0;
    for (int side = 1; side < node.parents().size(); side++) {
      if (depth(node.parents().get(side)) > depth(node.parents().get(deepest))) {
        deepest = side;
      }
    }
    int early = deepest;
    // Handed over once, so that nothing here outlives the reading of it.
    Deque<PairInput> opened = new ArrayDeque<>(List.of(inputs.apply(early)));
    return side -> side == early ? opened.remove() : inputs.apply(side);
  }

  /** The most datasets on a path from this node to the start of the stage. */
  private int depth(int node) {
    if (node == StagePlan.SHUFFLED) {
      return 0;
    }
    Integer known = depths.get(node);
    if (known != null) {
      return known;
    }
    int below = 0;
    for (int parent : plan.nodes().get(node).parents()) {
      below = Math.max(below, depth(parent));
    }
    depths.put(node, below + 1);
    return below + 1;
  }

  private Iterator<@Nullable Object> asWritten(PairInput input) {
    if (input instanceof PairInput.Live live) {
      return live.pairs();
    }
    PairReader reader = ((PairInput.Stored) input).reader();
    Codec codec = workspace.codecs().newCodec();
    return new CountableCursor() {
      @Override
      protected long skipRest() {
        return reader.skipAll();
      }

      @Override
      protected Object advance() {
        return reader.next() ? WholePairs.read(reader.pair(), codec) : END;
      }
    };
  }
}
