package bulti.driver.status;

/** How much of a dataset is cached, replicas included in the bytes. */
public record CacheStatus(int partitions, long memoryBytes, long diskBytes) {}
