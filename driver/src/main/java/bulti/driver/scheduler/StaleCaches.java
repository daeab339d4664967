package bulti.driver.scheduler;

import bulti.driver.stage.StageShape;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Cached datasets that were made from a shuffle that has since changed. No task that uses one
 * starts until the attempts that might still store its old partitions have ended, and after that
 * every executor has dropped it.
 */
final class StaleCaches {
  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final CacheMap cache;
  private final Map<Integer, Purge> purges = new LinkedHashMap<>();

  private static final class Purge {
    final List<TaskAttempt> writers = new ArrayList<>();

    /** Null until the writers have ended. */
    @Nullable Set<ExecutorState> dropping;
  }

  StaleCaches(SchedulerEnvironment environment, ClusterState cluster, CacheMap cache) {
    this.environment = environment;
    this.cluster = cluster;
    this.cache = cache;
  }

  void add(int dataset) {
    if (purges.containsKey(dataset)) {
      return;
    }
    cache.clear(dataset);
    Purge purge = new Purge();
    for (ExecutorState worker : cluster.workers()) {
      for (TaskAttempt attempt : worker.running) {
        if (attempt.tasks.spec.shape().cachedDatasets().contains(dataset)) {
          purge.writers.add(attempt);
        }
      }
    }
    purges.put(dataset, purge);
  }

  boolean holds(int dataset) {
    return purges.containsKey(dataset);
  }

  boolean holdsAnyOf(StageShape shape) {
    return !purges.isEmpty() && !Collections.disjoint(purges.keySet(), shape.cachedDatasets());
  }

  void purged(int dataset, ExecutorState worker) {
    Purge purge = purges.get(dataset);
    if (purge != null && purge.dropping != null) {
      purge.dropping.remove(worker);
    }
  }

  /** Takes each purge as far as it can go, and says whether any dataset was released. */
  boolean advance() {
    return !purges.isEmpty()
        && purges.entrySet().removeIf(entry -> advance(entry.getKey(), entry.getValue()));
  }

  private boolean advance(int dataset, Purge purge) {
    purge.writers.removeIf(attempt -> attempt.ended);
    if (!purge.writers.isEmpty()) {
      return false;
    }
    if (purge.dropping == null) {
      purge.dropping = new HashSet<>(cluster.workers());
      for (ExecutorState worker : cluster.workers()) {
        var unused =
            worker
                .port
                .dropDataset(dataset)
                .whenComplete(
                    (nothing, failure) ->
                        environment.post(new Signal.Purged(dataset, worker.id, failure == null)));
      }
    }
    purge.dropping.removeIf(worker -> worker.lost);
    return purge.dropping.isEmpty();
  }
}
