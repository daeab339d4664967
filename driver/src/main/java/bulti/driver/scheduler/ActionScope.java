package bulti.driver.scheduler;

import bulti.core.message.BlockId;
import java.util.HashSet;
import java.util.Set;

/**
 * The action that a job serves, which may take several jobs. Within it, accumulators count each
 * partition of a persisted dataset once. Only the scheduler looks inside.
 */
public final class ActionScope {
  /** One of the two times at which computing a persisted partition makes updates. */
  record Entry(BlockId block, boolean atTaskEnd) {}

  final Set<Entry> counted;

  /** Whether the job runs ahead of any action, for the engine's own needs. */
  final boolean preparatory;

  /** Whether the updates count that the job's last stage makes outside persisted datasets. */
  final boolean countsResults;

  private ActionScope(Set<Entry> counted, boolean preparatory, boolean countsResults) {
    this.counted = counted;
    this.preparatory = preparatory;
    this.countsResults = countsResults;
  }

  public static ActionScope ofAction() {
    return new ActionScope(new HashSet<>(), false, true);
  }

  /**
   * For a job that a transformation runs, as a sort does to sample its keys. A later action
   * computes the same records, so only what that action will reuse counts: shuffles and cached
   * partitions.
   */
  public static ActionScope ofPreparation() {
    return new ActionScope(Set.of(), true, false);
  }

  /** For a further pass over records that an earlier job of the action has counted. */
  public ActionScope repeating() {
    return new ActionScope(counted, preparatory, false);
  }

  /** For a job whose records are kept and not computed again, as a checkpoint's are. */
  public ActionScope lasting() {
    return new ActionScope(counted, preparatory, true);
  }
}
