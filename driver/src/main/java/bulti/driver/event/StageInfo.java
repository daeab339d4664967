package bulti.driver.event;

import bulti.core.plan.CallSite;
import java.util.List;

/**
 * A stage of the plan. A shuffle's stage keeps its id in every job that reads the shuffle.
 *
 * @param site the action, or the last operation before the shuffle
 * @param tasks the number of partitions that it has to compute in all
 * @param parents the stages whose shuffles it reads
 * @param datasets its last dataset first, then all that it reaches without a shuffle
 */
public record StageInfo(
    int id,
    CallSite site,
    int tasks,
    boolean writesShuffle,
    List<Integer> parents,
    List<PlanNodeInfo> datasets) {}
