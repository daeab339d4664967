package org.apache.spark.storage;

import java.io.Serializable;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Where a persisted RDD's partitions are kept, in what form, and on how many executors. */
public class StorageLevel implements Serializable {
  private static final long serialVersionUID = 1;
  private static final int MOST_REPLICAS = 39;

  /** Each level exists once, so that programs may compare levels with {@code ==}. */
  private static final Map<Integer, StorageLevel> LEVELS = new ConcurrentHashMap<>();

  private final boolean useDisk;
  private final boolean useMemory;
  private final boolean useOffHeap;
  private final boolean deserialized;
  private final int replication;

  public StorageLevel(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    if (replication > MOST_REPLICAS) {
      throw new IllegalArgumentException(
          "A storage level has at most "
              + MOST_REPLICAS
              + " replicas, but got "
              + replication
              + ".");
    }
    this.useDisk = useDisk;
    this.useMemory = useMemory;
    this.useOffHeap = useOffHeap;
    this.deserialized = deserialized;
    this.replication = replication;
  }

  public static StorageLevel NONE() {
    return apply(false, false, false, false, 1);
  }

  public static StorageLevel DISK_ONLY() {
    return apply(true, false, false, false, 1);
  }

  public static StorageLevel DISK_ONLY_2() {
    return apply(true, false, false, false, 2);
  }

  public static StorageLevel DISK_ONLY_3() {
    return apply(true, false, false, false, 3);
  }

  public static StorageLevel MEMORY_ONLY() {
    return apply(false, true, false, true, 1);
  }

  public static StorageLevel MEMORY_ONLY_2() {
    return apply(false, true, false, true, 2);
  }

  public static StorageLevel MEMORY_ONLY_SER() {
    return apply(false, true, false, false, 1);
  }

  public static StorageLevel MEMORY_ONLY_SER_2() {
    return apply(false, true, false, false, 2);
  }

  public static StorageLevel MEMORY_AND_DISK() {
    return apply(true, true, false, true, 1);
  }

  public static StorageLevel MEMORY_AND_DISK_2() {
    return apply(true, true, false, true, 2);
  }

  public static StorageLevel MEMORY_AND_DISK_SER() {
    return apply(true, true, false, false, 1);
  }

  public static StorageLevel MEMORY_AND_DISK_SER_2() {
    return apply(true, true, false, false, 2);
  }

  public static StorageLevel OFF_HEAP() {
    return apply(true, true, true, false, 1);
  }

  public static StorageLevel apply(
      boolean useDisk, boolean useMemory, boolean deserialized, int replication) {
    return apply(useDisk, useMemory, false, deserialized, replication);
  }

  public static StorageLevel apply(
      boolean useDisk,
      boolean useMemory,
      boolean useOffHeap,
      boolean deserialized,
      int replication) {
    StorageLevel level =
        new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication);
    return Objects.requireNonNullElse(LEVELS.putIfAbsent(level.hashCode(), level), level);
  }

  /** The level with this name, such as {@code MEMORY_AND_DISK}. */
  public static StorageLevel fromString(String name) {
    return switch (name) {
      case "NONE" -> NONE();
      case "DISK_ONLY" -> DISK_ONLY();
      case "DISK_ONLY_2" -> DISK_ONLY_2();
      case "DISK_ONLY_3" -> DISK_ONLY_3();
      case "MEMORY_ONLY" -> MEMORY_ONLY();
      case "MEMORY_ONLY_2" -> MEMORY_ONLY_2();
      case "MEMORY_ONLY_SER" -> MEMORY_ONLY_SER();
      case "MEMORY_ONLY_SER_2" -> MEMORY_ONLY_SER_2();
      case "MEMORY_AND_DISK" -> MEMORY_AND_DISK();
      case "MEMORY_AND_DISK_2" -> MEMORY_AND_DISK_2();
      case "MEMORY_AND_DISK_SER" -> MEMORY_AND_DISK_SER();
      case "MEMORY_AND_DISK_SER_2" -> MEMORY_AND_DISK_SER_2();
      case "OFF_HEAP" -> OFF_HEAP();
      default -> throw new IllegalArgumentException("Invalid StorageLevel: " + name);
    };
  }

  public boolean useDisk() {
    return useDisk;
  }

  public boolean useMemory() {
    return useMemory;
  }

  public boolean useOffHeap() {
    return useOffHeap;
  }

  public boolean deserialized() {
    return deserialized;
  }

  public int replication() {
    return replication;
  }

  /** Whether the level keeps anything. */
  public boolean isValid() {
    return (useMemory || useDisk) && replication > 0;
  }

  public int toInt() {
    return (useDisk ? 8 : 0) | (useMemory ? 4 : 0) | (useOffHeap ? 2 : 0) | (deserialized ? 1 : 0);
  }

  public String description() {
    return (useDisk ? "Disk " : "")
        + (useMemory ? useOffHeap ? "Memory (off heap) " : "Memory " : "")
        + (deserialized ? "Deserialized " : "Serialized ")
        + replication
        + "x Replicated";
  }

  @Override
  public StorageLevel clone() {
    return new StorageLevel(useDisk, useMemory, useOffHeap, deserialized, replication);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof StorageLevel that
        && toInt() == that.toInt()
        && replication == that.replication;
  }

  @Override
  public int hashCode() {
    return toInt() * (MOST_REPLICAS + 2) + replication;
  }

  @Override
  public String toString() {
    return "StorageLevel("
        + (useDisk ? "disk, " : "")
        + (useMemory ? "memory, " : "")
        + (useOffHeap ? "offheap, " : "")
        + (deserialized ? "deserialized, " : "")
        + replication
        + " replicas)";
  }

  private Object readResolve() {
    return apply(useDisk, useMemory, useOffHeap, deserialized, replication);
  }
}
