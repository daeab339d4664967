package bulti.api;

import bulti.core.function.Rethrow;
import bulti.core.plan.Dataset;
import bulti.core.plan.Sink;
import bulti.core.plan.Source;
import bulti.driver.Checkpoint;
import bulti.driver.Engine;
import bulti.io.Folders;
import bulti.io.HadoopSetup;
import bulti.io.Sinks;
import bulti.io.Sources;
import java.io.IOException;
import java.util.Collections;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Where a context keeps its checkpoints. */
public final class Checkpoints {
  private final Engine engine;
  private final HadoopSetup hadoop;
  private final Map<Dataset, String> folders = new WeakHashMap<>();
  private final Set<Dataset> local = Collections.newSetFromMap(new WeakHashMap<>());
  private @Nullable String root;

  Checkpoints(Engine engine, HadoopSetup hadoop) {
    this.engine = engine;
    this.hadoop = hadoop;
  }

  public synchronized @Nullable String root() {
    return root;
  }

  /** Makes a folder of this application's own below {@code parent}. */
  public synchronized void setRoot(@Nullable String parent) {
    try {
      root = parent == null ? null : Folders.create(hadoop, parent + "/" + UUID.randomUUID());
    } catch (IOException e) {
      throw Rethrow.unchecked(e);
    }
  }

  public synchronized void request(Dataset dataset) {
    if (root == null) {
      throw RunningContext.refuse(
          "Checkpoint directory has not been set in the SparkContext: call setCheckpointDir first.");
    }
    if (!folders.containsKey(dataset) && !engine.isCheckpointed(dataset)) {
      String folder = root + "/rdd-" + dataset.id();
      folders.put(dataset, folder);
      local.remove(dataset);
      engine.checkpoint(dataset, new InFolder(hadoop, folder));
    }
  }

  public synchronized void requestLocal(Dataset dataset) {
    if (!engine.isCheckpointed(dataset)) {
      folders.remove(dataset);
      local.add(dataset);
      engine.localCheckpoint(dataset);
    }
  }

  public synchronized boolean isLocal(Dataset dataset) {
    return local.contains(dataset);
  }

  /** The folder of a checkpoint that has been written. */
  public synchronized @Nullable String folder(Dataset dataset) {
    return engine.isCheckpointed(dataset) ? folders.get(dataset) : null;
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
