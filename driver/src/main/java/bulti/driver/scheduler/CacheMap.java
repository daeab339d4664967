package bulti.driver.scheduler;

import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.driver.event.Event;
import bulti.driver.stage.StageShape;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Which executors hold which cached partitions. */
final class CacheMap {
  private final SchedulerEnvironment environment;
  private final ClusterState cluster;

  /** For each persisted dataset, the holders of each partition. */
  private final Map<Integer, Map<Integer, List<ExecutorState>>> datasets = new HashMap<>();

  /** For each persisted dataset that a shuffle may feed, the latest stage that contains it. */
  private final Map<Integer, StageShape> lineages = new LinkedHashMap<>();

  CacheMap(SchedulerEnvironment environment, ClusterState cluster) {
    this.environment = environment;
    this.cluster = cluster;
  }

  void persist(int dataset) {
    datasets.putIfAbsent(dataset, new HashMap<>());
  }

  void backWithDisk(int dataset) {
    for (ExecutorState worker : cluster.workers()) {
      worker.port.backWithDisk(dataset);
    }
  }

  void unpersist(int dataset, CompletableFuture<Boolean> done) {
    if (!datasets.containsKey(dataset)) {
      done.complete(false);
      return;
    }
    clear(dataset);
    datasets.remove(dataset);
    lineages.remove(dataset);
    List<CompletableFuture<?>> drops = new ArrayList<>();
    for (ExecutorState worker : cluster.workers()) {
      drops.add(worker.port.dropDataset(dataset));
    }
    // An executor that cannot answer is lost, and its copies with it.
    var unused =
        CompletableFuture.allOf(drops.toArray(new CompletableFuture<?>[0]))
            .whenComplete((nothing, failure) -> done.complete(true));
  }

  /** Forgets where the dataset's partitions are. It stays persisted. */
  void clear(int dataset) {
    Map<Integer, List<ExecutorState>> partitions = datasets.get(dataset);
    if (partitions != null) {
      for (List<ExecutorState> copies : partitions.values()) {
        for (ExecutorState holder : copies) {
          holder.cachedBlocks--;
        }
      }
      partitions.clear();
      environment.publish(new Event.DatasetUnpersisted(environment.now(), dataset));
    }
  }

  void update(ExecutorState worker, BlockStatus status) {
    BlockId block = status.block();
    Map<Integer, List<ExecutorState>> partitions = datasets.get(block.dataset());
    if (partitions == null) {
      if (status.held()) {
        // Its task was packed before the dataset was unpersisted.
        var unused = worker.port.dropDataset(block.dataset());
      }
      return;
    }
    List<ExecutorState> copies = partitions.get(block.partition());
    if (copies == null) {
      copies = new ArrayList<>(1);
      partitions.put(block.partition(), copies);
    }
    removeCopy(copies, worker);
    if (status.held()) {
      copies.add(worker);
      worker.cachedBlocks++;
    }
    environment.publish(new Event.BlockUpdated(environment.now(), worker.id, status));
  }

  void removeAllOn(ExecutorState worker) {
    if (worker.cachedBlocks > 0) {
      for (Map<Integer, List<ExecutorState>> partitions : datasets.values()) {
        for (List<ExecutorState> copies : partitions.values()) {
          removeCopy(copies, worker);
        }
      }
    }
  }

  List<ExecutorState> copies(int dataset, int partition) {
    Map<Integer, List<ExecutorState>> partitions = datasets.get(dataset);
    return partitions == null ? List.of() : partitions.getOrDefault(partition, List.of());
  }

  /** Notes what the stage's cached datasets are made from. */
  void learnLineage(StageShape shape) {
    if (!shape.shuffles().isEmpty()) {
      for (int dataset : shape.cachedDatasets()) {
        if (datasets.containsKey(dataset)) {
          lineages.put(dataset, shape);
        }
      }
    }
  }

  void cutLineage(int dataset) {
    lineages.remove(dataset);
  }

  /** The persisted datasets that read this stage's shuffle with no other shuffle between. */
  List<Integer> madeFrom(int shuffle) {
    List<Integer> found = new ArrayList<>();
    for (StageShape shape : new LinkedHashSet<>(lineages.values())) {
      if (shape.shuffles().contains(shuffle)) {
        for (int dataset : shape.cachedFrom(shuffle)) {
          if (shape.equals(lineages.get(dataset))) {
            found.add(dataset);
          }
        }
      }
    }
    return found;
  }

  private static void removeCopy(List<ExecutorState> copies, ExecutorState worker) {
    if (copies.remove(worker)) {
      worker.cachedBlocks--;
    }
  }
}
