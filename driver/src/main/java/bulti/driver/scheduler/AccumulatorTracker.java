package bulti.driver.scheduler;

import bulti.core.message.BlockUpdates;
import bulti.driver.stage.StageSpec;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Counts accumulator updates once: those of a stage's partition for good, and those of a persisted
 * partition for each action that computes it. Updates from a stage that reads a shuffle are held
 * until a job ends, because the shuffle may yet change and give the partition other records.
 */
final class AccumulatorTracker {
  private final SchedulerEnvironment environment;
  private final StaleCaches staleCaches;
  private final Set<Stage> holding = new LinkedHashSet<>();

  /** By dataset, what preparatory jobs have counted for the next action that uses it. */
  private final Map<Integer, Set<ActionScope.Entry>> countedAhead = new HashMap<>();

  AccumulatorTracker(SchedulerEnvironment environment, StaleCaches staleCaches) {
    this.environment = environment;
    this.staleCaches = staleCaches;
  }

  void jobStarted(ResultStage job) {
    ActionScope action = job.job.action();
    if (!countedAhead.isEmpty() && !action.preparatory) {
      takeOver(job.spec, action);
      job.job.graph().shuffles().forEach(stage -> takeOver(stage, action));
    }
  }

  private void takeOver(StageSpec stage, ActionScope action) {
    for (int dataset : stage.shape().cachedDatasets()) {
      action.counted.addAll(countedAhead.getOrDefault(dataset, Set.of()));
      countedAhead.remove(dataset);
    }
  }

  void unpersisted(int dataset) {
    countedAhead.remove(dataset);
  }

  void blockComputed(TaskAttempt attempt, BlockUpdates computed) {
    Stage stage = attempt.tasks.stage;
    int dataset = computed.block().dataset();
    boolean makesUpForLoss = stage.counted.get(attempt.task.index);
    boolean outOfDate = attempt.disowned != null && staleCaches.holds(dataset);
    if (makesUpForLoss || outOfDate) {
      return;
    }
    ResultStage job = attempt.tasks.owner;
    ActionScope action = job.job.action();
    Set<ActionScope.Entry> counted =
        action.preparatory
            ? countedAhead.computeIfAbsent(dataset, first -> new HashSet<>())
            : action.counted;
    ActionScope.Entry entry = new ActionScope.Entry(computed.block(), computed.atTaskEnd());
    if (!counted.add(entry)) {
      // If the shuffle has changed, the later computation is the one that results are made from.
      holding.forEach(holder -> holder.heldBlockUpdates.replace(entry, computed.updates()));
    } else if (stage.parents.isEmpty() || job.ended || stage.heldBlockUpdates.containsKey(entry)) {
      environment.accumulate(job.job.id(), computed.updates());
    } else {
      stage.heldBlockUpdates.put(entry, computed.updates());
      holding.add(stage);
    }
  }

  void succeeded(TaskSet tasks, int index, List<byte[]> reported) {
    Stage stage = tasks.stage;
    if (stage.counted.get(index)) {
      return;
    }
    stage.counted.set(index);
    boolean counts = !(stage instanceof ResultStage job) || job.job.action().countsResults;
    List<byte[]> updates = counts ? reported : List.of();
    if (!stage.parents.isEmpty()) {
      // Empty updates are held too, since the partition's other records may have some.
      stage.heldUpdates.put(index, updates);
      holding.add(stage);
    } else if (!updates.isEmpty()) {
      environment.accumulate(tasks.owner.job.id(), updates);
    }
  }

  /** The partition was computed from records that no longer count. */
  void retract(Stage stage, int index) {
    if (stage.heldUpdates.remove(index) != null) {
      stage.counted.clear(index);
    }
  }

  /** Lets go of what the job's stages hold. */
  void jobEnded(ResultStage job) {
    if (holding.isEmpty()) {
      return;
    }
    Set<Integer> ids = new HashSet<>();
    ids.add(job.spec.id());
    for (StageSpec spec : job.job.graph().shuffles()) {
      ids.add(spec.id());
    }
    for (Iterator<Stage> stages = holding.iterator(); stages.hasNext(); ) {
      Stage stage = stages.next();
      if (ids.contains(stage.spec.id())) {
        release(job, stage.heldBlockUpdates.values());
        release(job, stage.heldUpdates.values());
        stages.remove();
      }
    }
  }

  private void release(ResultStage job, Collection<List<byte[]>> held) {
    for (List<byte[]> updates : held) {
      if (!updates.isEmpty()) {
        environment.accumulate(job.job.id(), updates);
      }
    }
    held.clear();
  }
}
