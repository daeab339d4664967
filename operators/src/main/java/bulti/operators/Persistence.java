package bulti.operators;

import bulti.core.function.Rethrow;
import bulti.core.plan.PlanNode;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.core.plan.Storage;
import bulti.driver.Checkpoint;
import bulti.driver.CheckpointRegistry;
import bulti.driver.Engine;
import bulti.io.HadoopFolders;
import bulti.io.HadoopSetup;
import bulti.io.Sinks;
import bulti.io.Sources;
import java.io.IOException;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Keeps datasets: at a storage level, or as checkpoints in the application's folder for them. */
public final class Persistence {
  private volatile @Nullable String root;

  /**
   * A dataset that has a level keeps it. False if this asks for another, which is an error for all
   * but a local checkpoint, whose level is not the user's choice.
   */
  public static boolean persist(Engine engine, PlanNode dataset, Storage storage) {
    if (dataset.storage().equals(Storage.NONE)) {
      engine.cacheManager().persist(dataset, storage);
      return true;
    }
    return dataset.storage().equals(storage) || engine.checkpoints().isLocal(dataset);
  }

  public @Nullable String checkpointRoot() {
    return root;
  }

  /** Makes a folder of this application's own below {@code parent}. */
  public void setCheckpointRoot(HadoopSetup hadoop, @Nullable String parent) {
    try {
      root = parent == null ? null : HadoopFolders.create(hadoop, parent + "/" + UUID.randomUUID());
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  /** The next job that needs the dataset first saves it here, and then reads that. */
  public synchronized void checkpoint(ApiCall call, PlanNode dataset) {
    String parent = root;
    if (parent == null) {
      throw call.fail(
          new MisuseException(
              "Checkpoint directory has not been set in the SparkContext: call setCheckpointDir"
                  + " first."));
    }
    CheckpointRegistry checkpoints = call.engine().checkpoints();
    if (checkpoints.destination(dataset) == null) {
      checkpoints.mark(dataset, new InFolder(call.hadoop(), parent + "/rdd-" + dataset.id()));
    }
  }

  /** The folder of a checkpoint that has been written. */
  public static @Nullable String checkpointFolder(
      CheckpointRegistry checkpoints, PlanNode dataset) {
    return checkpoints.isCheckpointed(dataset)
            && checkpoints.destination(dataset) instanceof InFolder written
        ? written.folder
        : null;
  }

  private record InFolder(HadoopSetup hadoop, String folder) implements Checkpoint {
    @Override
    public Sink sink() {
      return Sinks.checkpoint(hadoop, folder);
    }

    @Override
    public Source source() {
      return Sources.checkpoint(hadoop, folder);
    }
  }
}
