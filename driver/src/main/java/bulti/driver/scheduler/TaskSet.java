package bulti.driver.scheduler;

import bulti.driver.stage.StageShape;
import bulti.driver.stage.StageSpec;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The work on a stage while some job waits for it. It outlasts the stage's attempts: when an input
 * is lost the running tasks go on, and the pending ones wait for the input to be made again.
 */
final class TaskSet {
  final Stage stage;
  final StageSpec spec;

  /** The partitions that are neither done nor running. */
  final BitSet pending = new BitSet();

  final Set<TaskAttempt> live = new LinkedHashSet<>();
  final Set<ExecutorState> shippedTo = new LinkedHashSet<>();

  /** How long successful attempts took, kept only for speculation. */
  final List<Long> durations = new ArrayList<>();

  /** How often each map output, by stage and partition, could not be read. */
  final Map<List<Integer>, Integer> unreadable = new HashMap<>();

  /** The earliest job that waits for the stage. */
  ResultStage owner;

  /** The pending tasks by place, while an attempt of the stage is under way. */
  @Nullable TaskQueue queue;

  /** The stages that have to finish first. */
  List<ShuffleStage> waitingFor = List.of();

  /** The shuffles that pending tasks read, and that have outputs which no executor serves. */
  List<ShuffleStage> unserved = List.of();

  private final CacheMap cache;
  private final @Nullable Task[] tasks;

  /** Shuffles that a task turned out to need although the cache seemed to cover it. */
  private final Set<Integer> demanded = new HashSet<>();

  private @Nullable Set<Integer> needed;
  private boolean hasAllInputs;

  TaskSet(Stage stage, ResultStage owner, CacheMap cache) {
    this.stage = stage;
    this.spec = stage.spec;
    this.owner = owner;
    this.cache = cache;
    this.tasks = new Task[stage.size];
    for (int index = 0; index < stage.size; index++) {
      pending.set(index, !stage.isDone(index));
    }
  }

  Task task(int index) {
    Task task = tasks[index];
    if (task == null) {
      task = new Task(index);
      tasks[index] = task;
    }
    return task;
  }

  void started(TaskAttempt attempt) {
    pending.clear(attempt.task.index);
    needed = null;
    live.add(attempt);
    attempt.task.live.add(attempt);
  }

  void stopped(TaskAttempt attempt) {
    live.remove(attempt);
    attempt.task.live.remove(attempt);
  }

  /** Makes the partition pending if nothing else will get it done. */
  void reconsider(int index) {
    Task task = task(index);
    if (!stage.isDone(index)
        && !pending.get(index)
        && task.live.isEmpty()
        && task.committer == null) {
      pending.set(index);
      needed = null;
      if (queue != null) {
        queue.add(index);
      }
    }
  }

  void demand(ShuffleStage parent) {
    demanded.add(parent.spec.id());
    needed = null;
  }

  /** Works out which unreadable shuffles the pending tasks read, and returns the unfinished. */
  List<ShuffleStage> findMissingInputs() {
    List<ShuffleStage> missing = new ArrayList<>();
    for (ShuffleStage parent : stage.parents) {
      if (!parent.isReadable()) {
        missing.add(parent);
      }
    }
    hasAllInputs = missing.isEmpty();
    if (!hasAllInputs) {
      Set<Integer> read = needed();
      missing.removeIf(parent -> !read.contains(parent.spec.id()));
    }
    unserved = new ArrayList<>(missing);
    unserved.removeIf(parent -> parent.orphaned.isEmpty());
    missing.removeIf(ShuffleStage::isComplete);
    waitingFor = missing;
    return missing;
  }

  /** Whether the task can start now. A cached partition that it counted on may have gone. */
  boolean hasInputs(int index) {
    if (hasAllInputs) {
      return true;
    }
    Needs needs = new Needs();
    spec.shape().walk(stage.partition(index), needs);
    for (ShuffleStage parent : stage.parents) {
      if (!parent.isReadable() && needs.shuffles.contains(parent.spec.id())) {
        needed = null;
        return false;
      }
    }
    return true;
  }

  private Set<Integer> needed() {
    if (needed == null) {
      Needs needs = new Needs();
      if (!pending.isEmpty()) {
        needs.shuffles.addAll(demanded);
      }
      for (int index = pending.nextSetBit(0);
          index >= 0 && needs.shuffles.size() < stage.parents.size();
          index = pending.nextSetBit(index + 1)) {
        spec.shape().walk(stage.partition(index), needs);
      }
      needed = needs.shuffles;
    }
    return needed;
  }

  private final class Needs implements StageShape.Visitor {
    final Set<Integer> shuffles = new HashSet<>();

    @Override
    public boolean isCached(int dataset, int partition) {
      return !cache.copies(dataset, partition).isEmpty();
    }

    @Override
    public void shuffle(int parent) {
      shuffles.add(parent);
    }
  }
}
