package bulti.executor.shuffle;

import bulti.core.key.Keys;
import bulti.core.plan.Partitioning;
import bulti.executor.table.EncodedKey;
import org.jspecify.annotations.Nullable;

/** Finds keys' partitions. Those that are placed by hash need neither an object nor a call. */
final class KeyPlacement {
  private final Partitioning partitioning;
  private final int partitions;
  private final boolean byHash;

  KeyPlacement(Partitioning partitioning) {
    this.partitioning = partitioning;
    this.partitions = partitioning.numPartitions();
    this.byHash = partitions > 0 && partitioning.placesByHash();
  }

  int partitions() {
    return partitions;
  }

  /** Whether a copy of a hashed key is sure to go where the program's own object would. */
  boolean placesCopiesAlike() {
    return partitions == 1 || byHash;
  }

  /** Whether it matters that a key has the same hash in every JVM. */
  boolean dependsOnHashes() {
    return partitions > 1 && byHash;
  }

  int of(@Nullable Object key) {
    if (partitions == 1) {
      return 0;
    }
    return byHash ? Keys.partition(key, partitions) : ask(key);
  }

  /** Of an object, to which {@code encoded} was just set. */
  int of(@Nullable Object key, EncodedKey encoded) {
    return byHash ? Keys.partitionOfHash(encoded.hashOf(key), partitions) : of(key);
  }

  int ofCopy(EncodedKey key) {
    if (partitions == 1) {
      return 0;
    }
    return byHash ? Keys.partitionOfHash(key.hashOfCopy(), partitions) : ask(key.decode());
  }

  private int ask(@Nullable Object key) {
    int partition = partitioning.getPartition(key);
    if (partition < 0 || partition >= partitions) {
      throw new ArrayIndexOutOfBoundsException(
          partitioning.getClass().getName()
              + ".getPartition returned "
              + partition
              + ", but it has "
              + partitions
              + " partitions.");
    }
    return partition;
  }
}
