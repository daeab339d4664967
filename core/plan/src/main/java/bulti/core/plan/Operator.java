package bulti.core.plan;

import bulti.core.function.Unary;
import java.io.Serializable;
import java.util.Iterator;
import java.util.List;

/** How a dataset's partitions are made. Every operation of the API is composed from these. */
public sealed interface Operator extends Serializable {
  /** Reads a source's splits. */
  record Read(Source source) implements Operator {}

  /** Calls a function on each record of the one parent. A chain of these runs as one loop. */
  record PerRecord(Step step, UserCode<Unary<?, ?>> function) implements Operator {}

  /** Calls a function on the parents' partitions that the dataset's {@link Routes} name. */
  record PerPartition(UserCode<PartitionFunction> function) implements Operator {}

  /**
   * Brings the parents' pairs together by key.
   *
   * @param shuffled for each parent, false if it is partitioned this way already
   */
  record ByKey(
      UserCode<Partitioning> partitioning,
      UserCode<Arrangement> arrangement,
      List<Boolean> shuffled)
      implements Operator {}

  /** What becomes of the result of a {@link PerRecord} function. */
  enum Step {
    /** It replaces the record. */
    MAP,
    /** It is a {@link Boolean} that keeps or drops the record. */
    FILTER,
    /** It is an {@link Iterator} over the records that replace this one. */
    FLAT_MAP,
    /** The function is given a pair's value, and its result replaces that. */
    MAP_VALUES,
    /** The function is given a pair's value, and each value it iterates is paired with the key. */
    FLAT_MAP_VALUES,
    /** It is the key of a pair whose value is the record. */
    KEY_BY
  }
}
