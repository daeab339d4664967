package bulti.driver.scheduler;

import bulti.core.message.MapOutput;
import bulti.core.plan.ShuffleId;
import bulti.driver.stage.StageSpec;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stage that writes a shuffle, with where its outputs are and what they held. */
final class ShuffleStage extends Stage {
  final ShuffleId shuffle;
  final Set<Stage> readers = new LinkedHashSet<>();

  /** The departed executors whose outputs wait to be taken over, and what it took to make those. */
  final Map<ExecutorState, Work> orphaned = new LinkedHashMap<>();

  /** Some tasks, and how long they took together. */
  record Work(int tasks, long millis) {
    static final Work NONE = new Work(0, 0);

    Work plus(Work other) {
      return new Work(tasks + other.tasks, millis + other.millis);
    }
  }

  private final @Nullable MapOutput[] outputs;
  private final long[] durations;
  private final long[] fingerprints;
  private @Nullable List<MapOutput> listing;

  /** Whether the outputs with these fingerprints were once all there, and may have been read. */
  private boolean exposed;

  /** The number of the latest change that reached this shuffle. */
  long changedAt;

  boolean removed;

  ShuffleStage(StageSpec spec) {
    super(spec);
    shuffle = Objects.requireNonNull(spec.shuffle());
    outputs = new MapOutput[size];
    fingerprints = new long[size];
    durations = new long[size];
  }

  @Override
  int partition(int index) {
    return index;
  }

  /** Whether this output differs from one that others may have read in its place. */
  boolean contradicts(int index, MapOutput output) {
    return exposed && fingerprints[index] != output.fingerprint();
  }

  /** Disowns what was read so far, and says whether anything may have been. */
  boolean retract() {
    boolean was = exposed;
    exposed = false;
    return was;
  }

  /** Whether every output exists and has an executor that serves it. */
  boolean isReadable() {
    return isComplete() && orphaned.isEmpty();
  }

  /** Whether nothing writes, reads or takes over its outputs. */
  boolean isIdle() {
    return tasks == null
        && orphaned.isEmpty()
        && readers.stream().allMatch(reader -> reader.tasks == null);
  }

  void put(int index, MapOutput output, long millis) {
    durations[index] = millis;
    outputs[index] = output;
    fingerprints[index] = output.fingerprint();
    markDone(index);
    exposed |= isComplete();
  }

  void lose(int index) {
    outputs[index] = null;
    listing = null;
    undo(index);
  }

  void loseAllOn(ExecutorState worker) {
    orphaned.remove(worker);
    heldBy(worker).keySet().forEach(this::lose);
  }

  /** The outputs that the executor holds or held last, by partition. */
  Map<Integer, MapOutput> heldBy(ExecutorState worker) {
    Map<Integer, MapOutput> held = new LinkedHashMap<>();
    for (int index = 0; index < size; index++) {
      MapOutput output = outputs[index];
      if (output != null && output.executor().id().equals(worker.id)) {
        held.put(index, output);
      }
    }
    return held;
  }

  /** The executor is gone. Returns whether it had outputs. */
  boolean orphan(ExecutorState worker) {
    Work work = Work.NONE;
    for (int index : heldBy(worker).keySet()) {
      work = work.plus(new Work(1, durations[index]));
    }
    if (work.tasks() > 0) {
      orphaned.put(worker, work);
    }
    return work.tasks() > 0;
  }

  /** The partition's output is the same, and somewhere else. */
  void move(int index, MapOutput output) {
    outputs[index] = output;
    listing = null;
  }

  /** The partition whose output this is, if it is still with the holder that it names, or -1. */
  int indexOf(MapOutput wanted) {
    for (int index = 0; index < size; index++) {
      MapOutput output = outputs[index];
      if (output != null && output.task() == wanted.task()) {
        return output.executor().id().equals(wanted.executor().id()) ? index : -1;
      }
    }
    return -1;
  }

  /** All outputs in order, or null if one is missing. */
  @Nullable List<MapOutput> listing() {
    if (listing == null && isComplete()) {
      List<MapOutput> all = new ArrayList<>(size);
      for (MapOutput output : outputs) {
        all.add(Objects.requireNonNull(output));
      }
      listing = List.copyOf(all);
    }
    return listing;
  }
}
