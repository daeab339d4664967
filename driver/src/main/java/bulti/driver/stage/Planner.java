package bulti.driver.stage;

import bulti.core.message.PackedStage;
import bulti.core.plan.CallSite;
import bulti.core.plan.Operator;
import bulti.core.plan.PlanNode;
import bulti.core.plan.ShuffleId;
import bulti.core.plan.Source;
import bulti.core.plan.StagePlan;
import bulti.core.plan.Terminal;
import bulti.driver.event.PlanNodeInfo;
import bulti.driver.event.StageInfo;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Cuts plans into stages at their shuffles. Nothing here recurses. Safe for any thread. */
public final class Planner {
  /** Asks for the stages that write shuffles, whose own sites are those of their last datasets. */
  private static final CallSite SHUFFLE = new CallSite("shuffle", "");

  private final boolean local;
  private final SplitTable.Racks racks;
  private final Watcher watcher;
  private int nextStage;
  private long nextKey;

  /** Learns of each new shuffle. */
  @FunctionalInterface
  public interface Watcher {
    /** The stage's shuffle is needed until {@code lease} can no longer be reached. */
    void watch(Object lease, int stage);
  }

  /** A local planner's stages are run in this process alone. */
  public Planner(boolean local, SplitTable.Racks racks, Watcher watcher) {
    this.local = local;
    this.racks = racks;
    this.watcher = watcher;
  }

  /**
   * The stages that give {@code tasks} partitions of {@code last} to the terminal. Each shuffle's
   * stage is packed once, for all the jobs that read it.
   *
   * @throws NotSerializableException if any code that would run cannot be shipped
   */
  public StageGraph plan(PlanNode last, Terminal terminal, CallSite site, int tasks)
      throws IOException {
    // Listing a source may take long, so it happens before the lock is taken.
    last.partitions();
    synchronized (this) {
      Draft result = new Draft(last, terminal);
      List<ShuffleLease> packed = new ArrayList<>();
      try {
        List<StageSpec> shuffles = packUpstream(result, packed);
        StageSpec spec = pack(result, nextStage, site, tasks, null);
        nextStage++;
        return new StageGraph(spec, shuffles, packed, result);
      } catch (IOException | RuntimeException e) {
        markStale(packed);
        throw e;
      }
    }
  }

  /** The graph's job failed: the stages that were packed for it are packed anew for the next. */
  public synchronized void failed(StageGraph graph) {
    markStale(graph.packedHere);
  }

  /** Cuts the dataset's lineage, and lets go of the shuffles that it read. */
  public void replaceLineage(PlanNode dataset, Source copy) {
    synchronized (this) {
      dataset.replaceLineage(copy);
    }
    PlanNode.Handle handle = dataset.handle();
    if (handle != null) {
      handle.lineageWasCut();
    }
  }

  private static void markStale(List<ShuffleLease> leases) {
    for (ShuffleLease lease : leases) {
      lease.stale = true;
    }
  }

  private List<StageSpec> packUpstream(Draft result, List<ShuffleLease> packed) throws IOException {
    if (result.inputs.isEmpty()) {
      return List.of();
    }
    List<StageSpec> specs = new ArrayList<>();
    Set<ShuffleLease> seen = new HashSet<>();
    Deque<Visit> open = new ArrayDeque<>();
    open.push(new Visit(null, null, result.inputs.iterator()));
    while (!open.isEmpty()) {
      Visit top = open.element();
      if (top.inputs.hasNext()) {
        ShuffleLease input = top.inputs.next();
        if (seen.add(input)) {
          open.push(visit(input));
        }
        continue;
      }
      open.pop();
      if (top.lease != null) {
        if (top.draft != null) {
          packShuffle(top.lease, top.draft);
          packed.add(top.lease);
        }
        specs.add(top.lease.spec());
      }
    }
    return specs;
  }

  private static Visit visit(ShuffleLease lease) {
    if (lease.spec != null && !lease.stale) {
      return new Visit(lease, null, lease.parents.iterator());
    }
    Draft draft = new Draft(lease.written, lease.terminal);
    lease.parents.addAll(draft.inputs);
    return new Visit(lease, draft, lease.parents.iterator());
  }

  private void packShuffle(ShuffleLease lease, Draft draft) throws IOException {
    StageSpec earlier = lease.spec;
    int id = earlier == null ? nextStage : earlier.id();
    PlanNode written = lease.written;
    lease.spec = pack(draft, id, written.site(), written.partitions(), lease.terminal.shuffle());
    lease.plans.add(draft.plan);
    lease.stale = false;
    if (earlier == null) {
      watcher.watch(lease, nextStage++);
    }
  }

  private StageSpec pack(Draft draft, int id, CallSite site, int tasks, @Nullable ShuffleId shuffle)
      throws IOException {
    StagePlan plan =
        draft.plan.repeating(noteComputed(draft, shuffle == null ? site : SHUFFLE, tasks));
    PackedStage packed = local ? PackedStage.forThisProcess(plan) : PackedStage.of(plan);
    List<StageShape.Node> nodes = new ArrayList<>(draft.datasets.length);
    List<PlanNodeInfo> infos = new ArrayList<>(draft.datasets.length);
    for (StagePlan.Node node : draft.plan.nodes()) {
      PlanNode dataset = draft.datasets[nodes.size()];
      List<Integer> shuffles = new ArrayList<>();
      for (ShuffleLease lease : notes(dataset).leases) {
        shuffles.add(lease.spec().id());
      }
      nodes.add(
          new StageShape.Node(
              node.dataset(),
              node.routes(),
              node.parents(),
              shuffles,
              node.storage().keeps(),
              dataset.splits().isEmpty() ? null : splitsOf(dataset)));
      infos.add(describe(dataset, node));
    }
    StageShape shape = new StageShape(nodes);
    StageInfo info =
        new StageInfo(id, site, tasks, shuffle != null, shape.shuffles(), List.copyOf(infos));
    return new StageSpec(info, shape, nextKey++, packed, shuffle);
  }

  /**
   * Returns the last dataset that an earlier stage computed too, and that the program can cache.
   */
  private static int noteComputed(Draft draft, CallSite site, int tasks) {
    int repeated = StagePlan.NO_DATASET;
    List<StagePlan.Node> nodes = draft.plan.nodes();
    if (tasks < nodes.get(0).routes().partitions()) {
      return repeated;
    }
    BitSet computed = new BitSet();
    computed.set(0);
    for (int index = 0; index >= 0; index = computed.nextSetBit(index + 1)) {
      if (nodes.get(index).storage().keeps()) {
        continue;
      }
      for (int parent : nodes.get(index).parents()) {
        if (parent != StagePlan.SHUFFLED) {
          computed.set(parent);
        }
      }
      PlanNode dataset = draft.datasets[index];
      Notes notes = notes(dataset);
      if (notes.firstComputedFor == null) {
        notes.firstComputedFor = site;
      } else if (repeated == StagePlan.NO_DATASET
          && !notes.firstComputedFor.equals(dataset.site())) {
        // What a call makes for a job of its own, as a sort does, the program never holds.
        repeated = dataset.id();
      }
    }
    return repeated;
  }

  private static PlanNodeInfo describe(PlanNode dataset, StagePlan.Node node) {
    List<Integer> parents = new ArrayList<>();
    for (PlanNode parent : dataset.parents()) {
      parents.add(parent.id());
    }
    return new PlanNodeInfo(
        dataset.id(),
        dataset.site(),
        dataset.name(),
        node.storage(),
        node.routes().partitions(),
        List.copyOf(parents));
  }

  private SplitTable splitsOf(PlanNode dataset) throws IOException {
    Notes notes = notes(dataset);
    if (notes.splits == null) {
      notes.splits = SplitTable.of(dataset.splits(), racks);
    }
    return notes.splits;
  }

  private static Notes notes(PlanNode dataset) {
    return dataset.attachment(Notes.class, Planner::newNotes);
  }

  private static Notes newNotes(PlanNode dataset) {
    Notes notes = new Notes();
    if (dataset.operator() instanceof Operator.ByKey reader) {
      for (int input = 0; input < dataset.parents().size(); input++) {
        if (dataset.isShuffled(input)) {
          Terminal.Shuffle terminal =
              new Terminal.Shuffle(new ShuffleId(dataset.id(), input), reader);
          notes.leases.add(new ShuffleLease(dataset.parents().get(input), terminal));
        }
      }
    }
    return notes;
  }

  /** What is worked out once for a dataset, and lives as long as it does. */
  private static final class Notes {
    final List<ShuffleLease> leases = new ArrayList<>();
    @Nullable SplitTable splits;

    /** The call that asked for the first whole stage with this dataset. */
    @Nullable CallSite firstComputedFor;
  }

  /** A stage that is cut but not yet packed. */
  private static final class Draft {
    final StagePlan plan;
    final PlanNode[] datasets;
    final List<ShuffleLease> inputs = new ArrayList<>();

    Draft(PlanNode last, Terminal terminal) {
      plan = StagePlan.of(last, terminal);
      datasets = new PlanNode[plan.nodes().size()];
      datasets[0] = last;
      for (int index = 0; index < datasets.length; index++) {
        List<Integer> parents = plan.nodes().get(index).parents();
        for (int parent = 0; parent < parents.size(); parent++) {
          if (parents.get(parent) != StagePlan.SHUFFLED) {
            datasets[parents.get(parent)] = datasets[index].parents().get(parent);
          }
        }
        inputs.addAll(notes(datasets[index]).leases);
      }
    }
  }

  private record Visit(
      @Nullable ShuffleLease lease, @Nullable Draft draft, Iterator<ShuffleLease> inputs) {}
}
