package bulti.driver.scheduler;

import bulti.driver.stage.StageSpec;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is known of a stage's partitions, whether or not a job is waiting for them. */
abstract sealed class Stage permits ShuffleStage, ResultStage {
  final int size;

  /** The partitions whose accumulator updates have been taken. */
  final BitSet counted = new BitSet();

  /** Updates that wait for a job's end, since their partitions' input may yet change. */
  final Map<Integer, List<byte[]>> heldUpdates = new TreeMap<>();

  /** Likewise, those of the persisted partitions that its tasks computed. */
  final Map<ActionScope.Entry, List<byte[]>> heldBlockUpdates = new LinkedHashMap<>();

  private final BitSet done = new BitSet();
  private int doneCount;

  StageSpec spec;
  List<ShuffleStage> parents = List.of();

  /** The work on it, for as long as a job waits for it. */
  @Nullable TaskSet tasks;

  int attempts;

  Stage(StageSpec spec) {
    this.spec = spec;
    this.size = spec.info().tasks();
  }

  /** The partition that the task at this index computes. */
  abstract int partition(int index);

  final boolean isDone(int index) {
    return done.get(index);
  }

  final int doneCount() {
    return doneCount;
  }

  final boolean isComplete() {
    return doneCount == size;
  }

  final void markDone(int index) {
    done.set(index);
    doneCount++;
  }

  /** The partition has to be computed again. */
  final void undo(int index) {
    if (done.get(index)) {
      done.clear(index);
      doneCount--;
      if (tasks != null) {
        tasks.reconsider(index);
      }
    }
  }
}
