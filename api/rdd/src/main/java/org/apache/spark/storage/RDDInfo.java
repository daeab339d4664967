package org.apache.spark.storage;

import bulti.driver.status.CacheStatus;
import java.util.Objects;
import org.apache.spark.rdd.RDD;
import org.jspecify.annotations.Nullable;

/** How much of an RDD was cached at one moment. The sizes are in bytes, and include replicas. */
public class RDDInfo {
  private final RDD<?> rdd;
  private final int partitions;
  private final CacheStatus.Holding held;

  /** For Bulti's own classes. */
  public RDDInfo(RDD<?> rdd, @Nullable CacheStatus cached) {
    this.rdd = rdd;
    partitions = cached == null ? 0 : (int) cached.partitions();
    held = cached == null ? CacheStatus.Holding.NONE : cached.inAll();
  }

  public int id() {
    return rdd.id();
  }

  public String name() {
    return Objects.requireNonNullElse(rdd.name(), rdd.toString());
  }

  public StorageLevel storageLevel() {
    return rdd.getStorageLevel();
  }

  public int numPartitions() {
    return rdd.getNumPartitions();
  }

  public int numCachedPartitions() {
    return partitions;
  }

  public long memSize() {
    return held.memoryBytes();
  }

  public long diskSize() {
    return held.diskBytes();
  }

  public boolean isCached() {
    return partitions > 0;
  }
}
