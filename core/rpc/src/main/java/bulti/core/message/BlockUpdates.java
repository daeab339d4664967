package bulti.core.message;

import bulti.core.closure.Closures;
import bulti.core.task.AccumulatorUpdate;
import java.io.Serializable;
import java.util.List;

/**
 * What computing one partition of a persisted dataset added to accumulators.
 *
 * @param task the attempt that computed it
 * @param atTaskEnd whether completion listeners made these updates, after the last record
 * @param updates each {@link AccumulatorUpdate} as {@link Closures} wrote it
 */
public record BlockUpdates(long task, BlockId block, boolean atTaskEnd, List<byte[]> updates)
    implements Serializable {}
