package bulti.driver;

import bulti.core.function.Unary;
import bulti.core.plan.Arrangement;
import bulti.core.plan.CallSite;
import bulti.core.plan.Operator;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.Partitioning;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.Source;
import bulti.core.plan.Split;
import bulti.core.plan.Storage;
import bulti.core.plan.Wiring;
import bulti.core.task.TaskScope;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.IntSupplier;
import java.util.stream.IntStream;

/** Builds small plans of integers and pairs. */
public final class Plans {
  public static final Storage MEMORY = new Storage(false, true, false, true, 1);
  public static final CallSite SITE = new CallSite("test", "Plans.java:1");

  /** Passes on the records of all its inputs. */
  public static final PartitionFunction ALL = new Concatenate();

  private final IntSupplier ids;

  public Plans(IntSupplier ids) {
    this.ids = ids;
  }

  public Plans() {
    this(new AtomicInteger()::getAndIncrement);
  }

  /** Partition p holds the ten numbers from 10 p. */
  public PlanNode numbers(int partitions) {
    return numbers(partitions, partition -> List.of());
  }

  public PlanNode numbers(int partitions, IntFunction<List<String>> hosts) {
    List<Ten> splits =
        IntStream.range(0, partitions).mapToObj(p -> new Ten(p, hosts.apply(p))).toList();
    return PlanNode.read(ids.getAsInt(), SITE, new Numbers(splits));
  }

  public PlanNode map(PlanNode parent, Unary<Object, Object> function) {
    return PlanNode.perRecord(ids.getAsInt(), SITE, parent, Operator.Step.MAP, function);
  }

  public PlanNode each(PlanNode parent, PartitionFunction function) {
    return PlanNode.perPartition(
        ids.getAsInt(), SITE, List.of(parent), Wiring.ALIGNED, function, null);
  }

  public PlanNode zip(PlanNode left, PlanNode right) {
    return PlanNode.perPartition(
        ids.getAsInt(), SITE, List.of(left, right), Wiring.ALIGNED, ALL, null);
  }

  public PlanNode union(PlanNode left, PlanNode right) {
    Wiring wiring = parents -> new Union(left.partitions(), left.partitions() + right.partitions());
    return PlanNode.perPartition(ids.getAsInt(), SITE, List.of(left, right), wiring, ALL, null);
  }

  public PlanNode coalesce(PlanNode parent, int partitions) {
    Wiring wiring = parents -> new Coalesce(parent.partitions(), partitions);
    return PlanNode.perPartition(ids.getAsInt(), SITE, List.of(parent), wiring, ALL, null);
  }

  /** Always shuffles, whatever the parents' partitioning. */
  public PlanNode shuffle(int partitions, PlanNode... parents) {
    int id = ids.getAsInt();
    Arrangement arrangement =
        parents.length == 1 ? new Arrangement.AsWritten() : new Arrangement.Grouped();
    return PlanNode.byKey(id, SITE, List.of(parents), new Modulo(id, partitions), arrangement);
  }

  private record Ten(int partition, List<String> hosts) implements Split {}

  private static final class Numbers implements Source {
    private static final long serialVersionUID = 1;
    private final transient List<Ten> splits;

    Numbers(List<Ten> splits) {
      this.splits = splits;
    }

    @Override
    public List<Ten> splits() {
      return splits;
    }

    @Override
    public boolean isShareable() {
      return true;
    }

    @Override
    public Iterator<Integer> read(Split split, TaskScope scope) {
      int first = 10 * ((Ten) split).partition;
      return IntStream.range(first, first + 10).iterator();
    }
  }

  private record Concatenate() implements PartitionFunction {
    @Override
    public Iterator<Object> apply(int partition, Inputs inputs, TaskScope scope) {
      List<Object> records = new ArrayList<>();
      for (int input = 0; input < inputs.size(); input++) {
        inputs.open(input).forEachRemaining(records::add);
      }
      return records.iterator();
    }
  }

  private record Union(int left, int partitions) implements Routes {
    @Override
    public List<Slice> inputs(int partition) {
      return List.of(partition < left ? new Slice(0, partition) : new Slice(1, partition - left));
    }
  }

  private record Coalesce(int from, int partitions) implements Routes {
    @Override
    public List<Slice> inputs(int partition) {
      List<Slice> slices = new ArrayList<>();
      for (int input = partition; input < from; input += partitions) {
        slices.add(new Slice(0, input));
      }
      return slices;
    }
  }

  private record Modulo(int dataset, int numPartitions) implements Partitioning {
    @Override
    public int getPartition(Object key) {
      return Math.floorMod(key.hashCode(), numPartitions);
    }
  }
}
