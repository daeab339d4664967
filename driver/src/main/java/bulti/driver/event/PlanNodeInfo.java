package bulti.driver.event;

import bulti.core.plan.CallSite;
import bulti.core.plan.Storage;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A dataset as it was when a stage was cut.
 *
 * @param parents the ids of its parents, shuffled or not
 */
public record PlanNodeInfo(
    int id,
    CallSite site,
    @Nullable String name,
    Storage storage,
    int partitions,
    List<Integer> parents) {}
