package bulti.operators;

import bulti.core.closure.Closures;
import bulti.core.plan.PartitionFunction;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.Split;
import bulti.core.plan.Wiring;
import java.io.IOException;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * Wires a dataset whose partitions are objects of the user's. Each travels with its task alone.
 *
 * <p>A partition may read those of its parents that the user declares, and those whose objects it
 * holds. Spark takes the declaration as a hint for placing tasks, so programs get it wrong.
 */
public final class OwnPartitions implements Wiring {
  /** What the user's code says. It is asked once the parents' partitions are known. */
  public interface Layout {
    List<?> partitions();

    /** For each partition, the hosts on which it would best be computed. */
    List<List<String>> hosts();

    List<?> partitionsOf(int parent);

    /** The partitions of the parent at this index that a partition is declared to read. */
    int[] reads(int partition, int parent);
  }

  private final Layout layout;

  public OwnPartitions(Layout layout) {
    this.layout = layout;
  }

  /** In a task: the object of the partition that is being made. */
  public static Object of(PartitionFunction.Inputs inputs) throws IOException {
    return ((Carried) inputs.split()).partition;
  }

  @Override
  public Routes resolve(List<PlanNode> parents) {
    IdentityHashMap<Object, List<Routes.Slice>> slices = new IdentityHashMap<>();
    for (int parent = 0; parent < parents.size(); parent++) {
      int index = 0;
      for (Object partition : layout.partitionsOf(parent)) {
        slices
            .computeIfAbsent(partition, unused -> new ArrayList<>(1))
            .add(new Routes.Slice(parent, index++));
      }
    }
    List<?> partitions = layout.partitions();
    Routes aligned =
        new Routes.Aligned(partitions.size(), IntStream.range(0, parents.size()).boxed().toList());
    List<List<Routes.Slice>> table = new ArrayList<>();
    boolean isAligned = true;
    for (Object partition : partitions) {
      Set<Routes.Slice> inputs = declared(table.size(), parents);
      if (!parents.isEmpty()) {
        heldBy(partition, slices::containsKey).forEach(held -> inputs.addAll(slices.get(held)));
      }
      List<Routes.Slice> row = List.copyOf(inputs);
      isAligned &= row.equals(aligned.inputs(table.size()));
      table.add(row);
    }
    return isAligned ? aligned : new Listed(table);
  }

  @Override
  public List<? extends Split> splits() {
    List<List<String>> hosts = new ArrayList<>(layout.hosts());
    List<Carried> splits = new ArrayList<>();
    for (Object partition : layout.partitions()) {
      splits.add(new Carried(partition, hosts.get(splits.size())));
    }
    return splits;
  }

  private Set<Routes.Slice> declared(int partition, List<PlanNode> parents) {
    Set<Routes.Slice> inputs = new LinkedHashSet<>();
    for (int parent = 0; parent < parents.size(); parent++) {
      for (int read : layout.reads(partition, parent)) {
        if (read >= 0 && read < parents.get(parent).partitions()) {
          inputs.add(new Routes.Slice(parent, read));
        }
      }
    }
    return inputs;
  }

  /** The wanted objects that would travel with {@code holder}. What they hold is not looked at. */
  public static List<Object> heldBy(Object holder, Predicate<Object> wanted) {
    List<Object> held = new ArrayList<>();
    try {
      Closures.serialize(
          holder,
          part -> {
            if (!wanted.test(part)) {
              return part;
            }
            held.add(part);
            return "";
          });
    } catch (IOException | UnsupportedOperationException e) {
      // The job that must ship the holder reports this.
    }
    return held;
  }

  /** For each partition, its inputs as pairs of a parent and a partition. */
  private static final class Listed implements Routes {
    private static final long serialVersionUID = 1;

    private final int[][] inputs;

    Listed(List<List<Slice>> table) {
      inputs =
          table.stream()
              .map(
                  row ->
                      row.stream()
                          .flatMapToInt(slice -> IntStream.of(slice.parent(), slice.partition()))
                          .toArray())
              .toArray(int[][]::new);
    }

    @Override
    public int partitions() {
      return inputs.length;
    }

    @Override
    public List<Slice> inputs(int partition) {
      int[] row = inputs[partition];
      List<Slice> slices = new ArrayList<>(row.length / 2);
      for (int at = 0; at < row.length; at += 2) {
        slices.add(new Slice(row[at], row[at + 1]));
      }
      return slices;
    }
  }

  private static final class Carried implements Split {
    private static final long serialVersionUID = 1;

    final Object partition;
    private final transient List<String> hosts;

    Carried(Object partition, List<String> hosts) {
      this.partition = partition;
      this.hosts = hosts;
    }

    @Override
    public List<String> hosts() {
      return hosts;
    }
  }
}
