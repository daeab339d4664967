package bulti.core.message;

import bulti.core.plan.Split;
import bulti.core.task.TaskIdentity;
import java.io.Serializable;
import java.util.Map;

/**
 * One attempt at one partition of a stage.
 *
 * @param code the key under which the stage was given to {@link ExecutorPort#defineStage}
 * @param epoch grows whenever a map output is lost or replaced, so that executors ask again
 * @param splits the serialized {@link Split} of each source partition that the task may read
 */
public record TaskSpec(
    long id,
    long code,
    int stage,
    int stageAttempt,
    int partition,
    int attempt,
    long epoch,
    Map<BlockId, byte[]> splits,
    Map<String, String> properties)
    implements TaskIdentity, Serializable {}
