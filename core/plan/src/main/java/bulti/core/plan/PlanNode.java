package bulti.core.plan;

import bulti.core.function.Rethrow;
import bulti.core.function.Unary;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A node of the plan, on the driver: an operator over parents. Nothing is listed or computed until
 * it is asked for, and no method recurses, so a plan may have any depth.
 */
public final class PlanNode {
  private final int id;
  private final CallSite site;
  private final @Nullable Partitioning partitioning;
  private volatile Definition definition;
  private volatile Storage storage = Storage.NONE;
  private volatile @Nullable String name;
  private volatile @Nullable Handle handle;

  /** The object that stands for a dataset in the user's program. */
  public interface Handle {
    /** From now on the dataset is read from a copy, and what it was made from may go. */
    void lineageWasCut();
  }

  private PlanNode(
      int id, CallSite site, @Nullable Partitioning partitioning, Definition definition) {
    this.id = id;
    this.site = site;
    this.partitioning = partitioning;
    this.definition = definition;
  }

  public static PlanNode read(int id, CallSite site, Source source) {
    return new PlanNode(id, site, null, Definition.reading(source));
  }

  /** Keeps the parent's partitioning if the step cannot change keys. */
  public static PlanNode perRecord(
      int id, CallSite site, PlanNode parent, Operator.Step step, Unary<?, ?> function) {
    boolean keepsKeys =
        switch (step) {
          case FILTER, MAP_VALUES, FLAT_MAP_VALUES -> true;
          case MAP, FLAT_MAP, KEY_BY -> false;
        };
    Operator operator = new Operator.PerRecord(step, UserCode.of(function));
    return new PlanNode(
        id,
        site,
        keepsKeys ? parent.partitioning : null,
        new Definition(operator, List.of(parent), Wiring.ALIGNED));
  }

  /**
   * The caller vouches that the function's output follows {@code partitioning}, if one is given.
   */
  public static PlanNode perPartition(
      int id,
      CallSite site,
      List<PlanNode> parents,
      Wiring wiring,
      PartitionFunction function,
      @Nullable Partitioning partitioning) {
    Operator operator = new Operator.PerPartition(UserCode.of(function));
    return new PlanNode(id, site, partitioning, new Definition(operator, parents, wiring));
  }

  /**
   * Shuffles the parents that are not partitioned this way already. Only a grouping has several.
   */
  public static PlanNode byKey(
      int id,
      CallSite site,
      List<PlanNode> parents,
      Partitioning partitioning,
      Arrangement arrangement) {
    List<Boolean> shuffled = new ArrayList<>();
    List<Integer> narrow = new ArrayList<>();
    for (PlanNode parent : parents) {
      boolean placed = partitioning.equals(parent.partitioning);
      if (placed) {
        narrow.add(shuffled.size());
      }
      shuffled.add(!placed);
    }
    Operator operator =
        new Operator.ByKey(UserCode.of(partitioning), UserCode.of(arrangement), shuffled);
    Wiring wiring = ignored -> new Routes.Aligned(partitioning.numPartitions(), narrow);
    return new PlanNode(id, site, partitioning, new Definition(operator, parents, wiring));
  }

  /** A dataset that is made as this one is, for an API that chose its id beforehand. */
  public PlanNode renumbered(int newId) {
    Definition made = definition;
    return new PlanNode(
        newId, site, partitioning, new Definition(made.operator, made.parents, made.wiring));
  }

  public int id() {
    return id;
  }

  public CallSite site() {
    return site;
  }

  public @Nullable Partitioning partitioning() {
    return partitioning;
  }

  public @Nullable String name() {
    return name;
  }

  public void setName(@Nullable String name) {
    this.name = name;
  }

  public @Nullable Handle handle() {
    return handle;
  }

  public void setHandle(Handle handle) {
    this.handle = handle;
  }

  public Storage storage() {
    return storage;
  }

  public void setStorage(Storage storage) {
    this.storage = storage;
  }

  public Operator operator() {
    return definition.operator;
  }

  public List<PlanNode> parents() {
    return definition.parents;
  }

  /** Whether the parent at this index is read through a shuffle, which ends its stage. */
  public boolean isShuffled(int parent) {
    return operator() instanceof Operator.ByKey byKey && byKey.shuffled().get(parent);
  }

  /** The number of partitions. A source's {@link IOException} passes through unwrapped. */
  public int partitions() {
    return routes().partitions();
  }

  public Routes routes() {
    return layout().routes();
  }

  /** The splits of a source or a {@link Wiring}, by partition; empty if there are none. */
  public List<? extends Split> splits() {
    return layout().splits();
  }

  /**
   * What the planner has worked out for this lineage, made on first use and dropped with the
   * lineage. For one thread at a time.
   */
  public <T> T attachment(Class<T> type, Function<PlanNode, T> make) {
    Definition current = definition;
    if (current.attachment == null) {
      current.attachment = make.apply(this);
    }
    return type.cast(current.attachment);
  }

  /** Whether any job has had the dataset, as it is made now, in one of its stages. */
  public boolean isPlanned() {
    return definition.attachment != null;
  }

  /** Forgets how the dataset was made: from now on it is read from this copy of its partitions. */
  public void replaceLineage(Source copy) {
    definition = Definition.reading(copy);
  }

  @Override
  public String toString() {
    return "RDD " + id + " (" + site + ")";
  }

  private Layout layout() {
    Definition wanted = definition;
    Layout known = wanted.layout;
    if (known != null) {
      return known;
    }
    Deque<Definition> open = new ArrayDeque<>(List.of(wanted));
    while (!open.isEmpty()) {
      Definition top = open.element();
      int waiting = open.size();
      for (int index = top.parents.size() - 1; index >= 0; index--) {
        Definition parent = top.parents.get(index).definition;
        if (parent.layout == null) {
          open.push(parent);
        }
      }
      if (open.size() == waiting) {
        open.pop().resolve();
      }
    }
    return wanted.resolve();
  }

  private record Layout(Routes routes, List<? extends Split> splits) {}

  private static final class Definition {
    final Operator operator;
    final List<PlanNode> parents;
    final Wiring wiring;
    volatile @Nullable Layout layout;
    volatile @Nullable Object attachment;

    Definition(Operator operator, List<PlanNode> parents, Wiring wiring) {
      this.operator = operator;
      this.parents = List.copyOf(parents);
      this.wiring = wiring;
    }

    static Definition reading(Source source) {
      return new Definition(new Operator.Read(source), List.of(), Wiring.ALIGNED);
    }

    synchronized Layout resolve() {
      Layout resolved = layout;
      if (resolved == null) {
        resolved =
            operator instanceof Operator.Read read
                ? list(read.source())
                : new Layout(wiring.resolve(parents), wiring.splits());
        layout = resolved;
      }
      return resolved;
    }

    private static Layout list(Source source) {
      try {
        List<? extends Split> splits = List.copyOf(source.splits());
        return new Layout(new Routes.Aligned(splits.size(), List.of()), splits);
      } catch (IOException e) {
        throw Rethrow.unchecked(e);
      }
    }
  }
}
