package org.apache.spark;

import bulti.core.key.Keys;
import org.jspecify.annotations.Nullable;

/** Places keys by their hash. Enums hash by name and arrays by content. */
public class HashPartitioner extends Partitioner {
  private static final long serialVersionUID = 1;

  private final int partitions;

  public HashPartitioner(int partitions) {
    if (partitions < 0) {
      throw new IllegalArgumentException(
          "Number of partitions (" + partitions + ") cannot be negative.");
    }
    this.partitions = partitions;
  }

  @Override
  public int numPartitions() {
    return partitions;
  }

  @Override
  public int getPartition(@Nullable Object key) {
    return Keys.partition(key, partitions);
  }

  /** For Bulti's own classes. A subclass may place keys otherwise. */
  @Override
  public boolean placesByHash() {
    return getClass() == HashPartitioner.class;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof HashPartitioner that && that.numPartitions() == numPartitions();
  }

  @Override
  public int hashCode() {
    return numPartitions();
  }
}
