package bulti.driver.stage;

import bulti.core.plan.PlanNode;
import bulti.core.plan.StagePlan;
import bulti.core.plan.Terminal;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a shuffle's files for as long as it can be reached: from the dataset that reads the
 * shuffle, from a later shuffle's lease, or from a running job.
 */
final class ShuffleLease {
  final PlanNode written;
  final Terminal.Shuffle terminal;

  /** What any packing of the stage reads, in case its lineage has been cut since. */
  final Set<ShuffleLease> parents = new LinkedHashSet<>();

  /** The operators of each packing, and through them the broadcasts that they use. */
  final List<StagePlan> plans = new ArrayList<>(1);

  @Nullable StageSpec spec;

  /** The job that packed the stage failed, so the user may since have put its code right. */
  boolean stale;

  ShuffleLease(PlanNode written, Terminal.Shuffle terminal) {
    this.written = written;
    this.terminal = terminal;
  }

  StageSpec spec() {
    return Objects.requireNonNull(spec);
  }
}
