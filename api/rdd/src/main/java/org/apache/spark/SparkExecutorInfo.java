package org.apache.spark;

import java.io.Serializable;

/** An executor at one moment. Its one memory budget counts as on the heap. */
public interface SparkExecutorInfo extends Serializable {
  String host();

  int port();

  long cacheSize();

  int numRunningTasks();

  long usedOnHeapStorageMemory();

  long usedOffHeapStorageMemory();

  long totalOnHeapStorageMemory();

  long totalOffHeapStorageMemory();
}
