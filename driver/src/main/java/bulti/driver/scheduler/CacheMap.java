package bulti.driver.scheduler;

import bulti.core.message.BlockId;
import bulti.core.message.BlockStatus;
import bulti.driver.event.Event;
import bulti.driver.stage.StageShape;
import bulti.driver.status.CacheStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;

/** Which executors hold which cached partitions. */
final class CacheMap {
  private final Surroundings world;
  private final Cluster cluster;

  /** For each persisted dataset, the copies of each partition. */
  private final Map<Integer, Map<Integer, List<Copy>>> datasets = new HashMap<>();

  /** For each persisted dataset that a shuffle may feed, the latest stage that contains it. */
  private final Map<Integer, StageShape> lineages = new LinkedHashMap<>();

  /** One executor's copy of a partition. */
  record Copy(Worker holder, long memoryBytes, long diskBytes) {}

  CacheMap(Surroundings world, Cluster cluster) {
    this.world = world;
    this.cluster = cluster;
  }

  void persist(int dataset) {
    datasets.putIfAbsent(dataset, new HashMap<>());
  }

  void backWithDisk(int dataset) {
    for (Worker worker : cluster.workers()) {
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
    for (Worker worker : cluster.workers()) {
      drops.add(worker.port.dropDataset(dataset));
    }
    // An executor that cannot answer is lost, and its copies with it.
    var unused =
        CompletableFuture.allOf(drops.toArray(new CompletableFuture<?>[0]))
            .whenComplete((nothing, failure) -> done.complete(true));
  }

  /** Forgets where the dataset's partitions are. It stays persisted. */
  void clear(int dataset) {
    Map<Integer, List<Copy>> partitions = datasets.get(dataset);
    if (partitions != null) {
      for (List<Copy> copies : partitions.values()) {
        for (Copy copy : copies) {
          count(copy, -1);
        }
      }
      partitions.clear();
      world.publish(new Event.DatasetUnpersisted(world.now(), dataset));
    }
  }

  void update(Worker worker, BlockStatus status) {
    BlockId block = status.block();
    Map<Integer, List<Copy>> partitions = datasets.get(block.dataset());
    if (partitions == null) {
      if (status.held()) {
        // Its task was packed before the dataset was unpersisted.
        var unused = worker.port.dropDataset(block.dataset());
      }
      return;
    }
    List<Copy> copies = partitions.get(block.partition());
    if (copies == null) {
      copies = new ArrayList<>(1);
      partitions.put(block.partition(), copies);
    }
    removeCopy(copies, worker);
    if (status.held()) {
      Copy copy = new Copy(worker, status.memoryBytes(), status.diskBytes());
      copies.add(copy);
      count(copy, 1);
    }
    world.publish(new Event.BlockUpdated(world.now(), worker.id, status));
  }

  void removeAllOn(Worker worker) {
    if (worker.cachedBlocks > 0) {
      for (Map<Integer, List<Copy>> partitions : datasets.values()) {
        for (List<Copy> copies : partitions.values()) {
          removeCopy(copies, worker);
        }
      }
    }
  }

  List<Copy> copies(int dataset, int partition) {
    Map<Integer, List<Copy>> partitions = datasets.get(dataset);
    return partitions == null ? List.of() : partitions.getOrDefault(partition, List.of());
  }

  CacheStatus status(int dataset) {
    int partitions = 0;
    long memory = 0;
    long disk = 0;
    for (List<Copy> copies : datasets.getOrDefault(dataset, Map.of()).values()) {
      partitions += copies.isEmpty() ? 0 : 1;
      for (Copy copy : copies) {
        memory += copy.memoryBytes;
        disk += copy.diskBytes;
      }
    }
    return new CacheStatus(partitions, memory, disk);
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

  private static void removeCopy(List<Copy> copies, Worker worker) {
    for (int index = 0; index < copies.size(); index++) {
      if (copies.get(index).holder == worker) {
        count(copies.remove(index), -1);
        return;
      }
    }
  }

  private static void count(Copy copy, int sign) {
    copy.holder.cachedBlocks += sign;
    copy.holder.cachedBytes += sign * copy.memoryBytes;
  }
}
