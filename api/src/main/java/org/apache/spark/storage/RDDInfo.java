package org.apache.spark.storage;

import bulti.driver.status.CacheStatus;
import java.util.Objects;
import org.apache.spark.rdd.RDD;

/** How much of an RDD was cached at one moment. The sizes are in bytes, and include replicas. */
public class RDDInfo {
  private final RDD<?> rdd;
  private final CacheStatus cached;

  /** For Bulti's own classes. */
  public RDDInfo(RDD<?> rdd, CacheStatus cached) {
    this.rdd = rdd;
    this.cached = cached;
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
    return cached.partitions();
  }

  public long memSize() {
    return cached.memoryBytes();
  }

  public long diskSize() {
    return cached.diskBytes();
  }

  public boolean isCached() {
    return cached.partitions() > 0;
  }
}
