package bulti.driver.scheduler;

import bulti.core.message.MapOutput;
import bulti.core.plan.ShuffleId;
import bulti.driver.stage.StageSpec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Every shuffle that a job could still read. */
final class MapOutputTracker {
  /** After so many new shuffles or bytes, it is time to look for those that nobody can reach. */
  private static final int PILE_COUNT = 100;

  private static final long PILE_BYTES = 8L << 30;

  private final SchedulerEnvironment environment;
  private final ClusterState cluster;
  private final CacheMap cache;
  private final Map<Integer, ShuffleStage> byStage = new HashMap<>();
  private final Map<ShuffleId, ShuffleStage> byShuffle = new HashMap<>();
  private long epoch;
  private long changes;
  private int piledCount;
  private long piledBytes;

  MapOutputTracker(SchedulerEnvironment environment, ClusterState cluster, CacheMap cache) {
    this.environment = environment;
    this.cluster = cluster;
    this.cache = cache;
  }

  /** Takes in a job's stages, reusing those that earlier jobs brought. */
  void register(ResultStage job) {
    for (StageSpec spec : job.job.graph().shuffles()) {
      ShuffleStage stage = byStage.get(spec.id());
      if (stage == null) {
        stage = new ShuffleStage(spec);
        byStage.put(spec.id(), stage);
        byShuffle.put(stage.shuffle, stage);
        piledCount++;
        link(stage);
      } else if (stage.spec.key() < spec.key() && stage.tasks == null) {
        unlink(stage);
        stage.spec = spec;
        link(stage);
      }
    }
    link(job);
  }

  void unlink(Stage stage) {
    for (ShuffleStage parent : stage.parents) {
      parent.readers.remove(stage);
    }
  }

  @Nullable ShuffleStage find(ShuffleId shuffle) {
    return byShuffle.get(shuffle);
  }

  /** Deletes the shuffle on every executor, since a failed attempt may have left files too. */
  void remove(int id) {
    ShuffleStage stage = byStage.remove(id);
    if (stage != null) {
      byShuffle.remove(stage.shuffle);
      stage.removed = true;
      unlink(stage);
      stage.orphaned.keySet().forEach(departed -> departed.shuffles.remove(stage));
      for (ExecutorState worker : cluster.workers()) {
        worker.shuffles.remove(stage);
        worker.port.dropShuffle(stage.shuffle);
      }
    }
  }

  /** Deletes the outputs that these datasets read, unless a job is at work on them. */
  void discard(Set<Integer> readers) {
    for (ShuffleStage stage : byStage.values()) {
      if (readers.contains(stage.shuffle.dataset()) && stage.isIdle()) {
        for (ExecutorState worker : cluster.workers()) {
          loseAllOn(worker, stage);
          worker.port.dropShuffle(stage.shuffle);
        }
      }
    }
  }

  void wrote(MapOutput output) {
    piledBytes += output.bytes();
  }

  /** Asks for a garbage collection if much has been shuffled since the last. */
  void sweepIfPiledUp() {
    if (piledCount >= PILE_COUNT || piledBytes >= PILE_BYTES) {
      piledCount = 0;
      piledBytes = 0;
      environment.suggestCollection();
    }
  }

  /** What tasks carry, so that executors know when their lists of outputs are out of date. */
  long epoch() {
    return epoch;
  }

  void lose(ShuffleStage stage, int index) {
    stage.lose(index);
    epoch++;
  }

  void move(ShuffleStage stage, int index, MapOutput output) {
    stage.move(index, output);
    epoch++;
  }

  void loseAllOn(ExecutorState worker, ShuffleStage stage) {
    worker.shuffles.remove(stage);
    stage.loseAllOn(worker);
    epoch++;
  }

  void loseAllOn(ExecutorState worker) {
    List.copyOf(worker.shuffles).forEach(stage -> loseAllOn(worker, stage));
  }

  /** How often a shuffle has changed after it was read. */
  long changes() {
    return changes;
  }

  void markChanged(ShuffleStage stage) {
    stage.changedAt = ++changes;
  }

  private void link(Stage stage) {
    List<ShuffleStage> parents = new ArrayList<>();
    for (int id : stage.spec.shape().shuffles()) {
      ShuffleStage parent = Objects.requireNonNull(byStage.get(id));
      parent.readers.add(stage);
      parents.add(parent);
    }
    stage.parents = parents;
    cache.learnLineage(stage.spec.shape());
  }
}
