package bulti.driver.status;

import bulti.core.message.ExecutorAddress;

/**
 * A living executor.
 *
 * @param cachedBytes what its cached partitions take of {@code memoryBytes}
 */
public record ExecutorStatus(
    ExecutorAddress address, int cores, int runningTasks, long cachedBytes, long memoryBytes) {}
