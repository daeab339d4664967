package bulti.driver.scheduler;

import bulti.core.message.MapOutput;
import bulti.core.plan.ShuffleId;
import bulti.driver.stage.StageSpec;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A stage that writes a shuffle, with where its outputs are and what they held. */
final class ShuffleStage extends Stage {
  final ShuffleId shuffle;
  final Set<Stage> readers = new LinkedHashSet<>();

  private final @Nullable MapOutput[] outputs;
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

  void put(int index, MapOutput output) {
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

  void loseAllOn(Worker worker) {
    for (int index = 0; index < size; index++) {
      MapOutput output = outputs[index];
      if (output != null && output.executor().id().equals(worker.id)) {
        lose(index);
      }
    }
  }

  /** The partition whose current output this is, or -1. */
  int indexOf(MapOutput wanted) {
    for (int index = 0; index < size; index++) {
      MapOutput output = outputs[index];
      if (output != null && output.task() == wanted.task()) {
        return index;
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
