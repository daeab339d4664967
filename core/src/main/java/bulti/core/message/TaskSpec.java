package bulti.core.message;

import bulti.core.plan.Split;
import java.io.Serializable;
import java.util.Map;

/**
 * One attempt at one partition of a stage.
 *
 * @param id unique in the application
 * @param code the key under which the stage was given to {@link ExecutorPort#defineStage}
 * @param attempt counts this partition's attempts in this stage, from 0
 * @param epoch grows whenever a map output is lost or replaced, so that executors ask again
 * @param splits the serialized {@link Split} of each source partition that the task may read
 * @param properties the local properties of the thread that submitted the job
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
    implements Serializable {}
