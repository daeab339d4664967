package bulti.driver.scheduler;

import bulti.driver.stage.StageSpec;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Counts each partition's accumulator updates once. Those of a stage that reads a shuffle are held
 * until a job ends, because the shuffle may yet change and give the partition other records.
 */
final class Tally {
  private final Surroundings world;
  private final Set<Stage> holding = new LinkedHashSet<>();

  Tally(Surroundings world) {
    this.world = world;
  }

  void succeeded(TaskSet tasks, int index, List<byte[]> updates) {
    Stage stage = tasks.stage;
    if (stage.counted.get(index)) {
      return;
    }
    stage.counted.set(index);
    if (!stage.parents.isEmpty()) {
      // Empty updates are held too, since the partition's other records may have some.
      stage.heldUpdates.put(index, updates);
      holding.add(stage);
    } else if (!updates.isEmpty()) {
      world.accumulate(tasks.owner.job.id(), updates);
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
        for (List<byte[]> updates : stage.heldUpdates.values()) {
          if (!updates.isEmpty()) {
            world.accumulate(job.job.id(), updates);
          }
        }
        stage.heldUpdates.clear();
        stages.remove();
      }
    }
  }
}
