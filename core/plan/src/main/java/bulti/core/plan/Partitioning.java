package bulti.core.plan;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;

/** Places keys in partitions. Two datasets whose partitionings are equal join without a shuffle. */
public interface Partitioning extends Serializable {
  int numPartitions();

  int getPartition(@Nullable Object key);

  /**
   * Whether a key's partition is its hash modulo the number of partitions. The hash must then be
   * the same in every JVM.
   */
  default boolean placesByHash() {
    return false;
  }
}
