package bulti.core.message;

import bulti.core.closure.Closures;
import bulti.core.task.AccumulatorUpdate;
import bulti.core.task.TaskMetrics;
import java.io.Serializable;
import java.util.List;

/**
 * The end of an attempt.
 *
 * @param accumulators after a success, each {@link AccumulatorUpdate} as {@link Closures} wrote it,
 *     but for those that went as {@link BlockUpdates}
 */
public record TaskReport(long task, Outcome outcome, TaskMetrics metrics, List<byte[]> accumulators)
    implements Serializable {}
