package bulti.driver.stage;

import bulti.core.message.PackedStage;
import bulti.core.plan.ShuffleId;
import bulti.driver.event.StageInfo;
import org.jspecify.annotations.Nullable;

/**
 * A stage as the scheduler knows it. It holds no dataset.
 *
 * @param key names this packing of the stage on executors
 * @param shuffle what it writes; null for a job's result stage
 */
public record StageSpec(
    StageInfo info, StageShape shape, long key, PackedStage packed, @Nullable ShuffleId shuffle) {
  public int id() {
    return info.id();
  }
}
