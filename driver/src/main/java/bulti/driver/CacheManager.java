package bulti.driver;

import bulti.core.message.BlockId;
import bulti.core.message.ExecutorAddress;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Routes;
import bulti.core.plan.Split;
import bulti.core.plan.Storage;
import bulti.driver.scheduler.Signal;
import java.lang.ref.WeakReference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BooleanSupplier;

/** The datasets that are to be kept in executors' caches, for as long as they can be reached. */
public final class CacheManager {
  private final SchedulerLoop loop;
  private final ContextCleaner cleaner;
  private final BooleanSupplier stopped;

  /** Every dataset that was ever persisted and can still be reached. */
  private final Map<Integer, WeakReference<PlanNode>> watched = new ConcurrentHashMap<>();

  CacheManager(SchedulerLoop loop, ContextCleaner cleaner, BooleanSupplier stopped) {
    this.loop = loop;
    this.cleaner = cleaner;
    this.stopped = stopped;
  }

  /** Sets the dataset's storage. The dataset is held weakly. */
  public void persist(PlanNode dataset, Storage storage) {
    int id = dataset.id();
    if (watched.putIfAbsent(id, new WeakReference<>(dataset)) == null) {
      cleaner.whenUnreachable(
          dataset,
          () -> {
            watched.remove(id);
            loop.post(new Signal.Unpersisted(id, new CompletableFuture<>()));
          });
    }
    loop.post(new Signal.Persisted(id));
    dataset.setStorage(storage);
  }

  public void unpersist(PlanNode dataset, boolean blocking) {
    dataset.setStorage(Storage.NONE);
    CompletableFuture<Boolean> done = new CompletableFuture<>();
    loop.post(new Signal.Unpersisted(dataset.id(), done));
    if (blocking && !stopped.getAsBoolean()) {
      done.join();
    }
  }

  /** Deletes the shuffles in a dataset's lineage, but for those behind a persisted ancestor. */
  public void discardShuffles(PlanNode dataset) {
    Set<Integer> readers = new HashSet<>(Set.of(dataset.id()));
    Deque<PlanNode> open = new ArrayDeque<>(dataset.parents());
    while (!open.isEmpty()) {
      PlanNode ancestor = open.pop();
      if (!ancestor.storage().keeps() && readers.add(ancestor.id())) {
        open.addAll(ancestor.parents());
      }
    }
    loop.post(new Signal.ShufflesDiscarded(readers));
  }

  /** The persisted datasets that are still reachable, by id. */
  public List<PlanNode> persisted() {
    List<PlanNode> datasets = new ArrayList<>();
    for (WeakReference<PlanNode> reference : new TreeMap<>(watched).values()) {
      PlanNode dataset = reference.get();
      if (dataset != null && dataset.storage().keeps()) {
        datasets.add(dataset);
      }
    }
    return datasets;
  }

  /** The hosts of the first input that has any: a cached partition, or else a split. */
  public List<String> preferredHosts(PlanNode dataset, int partition) {
    Objects.checkIndex(partition, dataset.partitions());
    Set<BlockId> seen = new HashSet<>();
    Deque<Part> open = new ArrayDeque<>(List.of(new Part(dataset, partition)));
    while (!open.isEmpty()) {
      Part part = open.pop();
      BlockId block = new BlockId(part.dataset.id(), part.partition);
      if (!seen.add(block)) {
        continue;
      }
      List<String> hosts = part.dataset.storage().keeps() ? cachedOn(block) : List.of();
      List<? extends Split> splits = part.dataset.splits();
      if (hosts.isEmpty() && !splits.isEmpty()) {
        hosts = splits.get(part.partition).hosts();
      }
      if (!hosts.isEmpty()) {
        return hosts;
      }
      List<Routes.Slice> inputs = part.dataset.routes().inputs(part.partition);
      for (int index = inputs.size() - 1; index >= 0; index--) {
        Routes.Slice input = inputs.get(index);
        open.push(new Part(part.dataset.parents().get(input.parent()), input.partition()));
      }
    }
    return List.of();
  }

  private List<String> cachedOn(BlockId block) {
    return loop.ask(scheduler -> scheduler.holders(block)).stream()
        .map(ExecutorAddress::host)
        .distinct()
        .toList();
  }

  private record Part(PlanNode dataset, int partition) {}
}
