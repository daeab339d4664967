package bulti.driver.operator;

import bulti.core.function.Unary;
import bulti.core.group.Group;
import bulti.core.plan.Dataset;
import bulti.core.plan.Partitioning;
import java.util.Collections;
import java.util.Iterator;

/** Treats datasets as sets or multisets, in which records match as keys do. */
public final class SetOperations {
  private SetOperations() {}

  /** Needs no shuffle where the dataset is partitioned by key into that many partitions. */
  public static Dataset distinct(Call call, Dataset records, int partitions) {
    Arguments.require(partitions >= 0, "The number of partitions cannot be negative", partitions);
    Partitioning own = records.partitioning();
    if (own != null && partitions == records.partitions()) {
      Dataset counted = counted(call, records, new Partitionings.ByPairKey(own));
      return call.placedAs(Pairs.keys(call, counted), own);
    }
    return Pairs.keys(call, counted(call, records, new Partitionings.Hashed(partitions)));
  }

  /** The records that both hold, each once. */
  public static Dataset intersection(Call call, Dataset left, Dataset right) {
    Dataset leftKeys = Pairs.asKeys(call, left);
    Dataset rightKeys = Pairs.asKeys(call, right);
    Partitioning partitioning = Partitionings.choose(call, leftKeys, rightKeys);
    Dataset lefts = Aggregations.sum(call, leftKeys, partitioning);
    Dataset rights = Aggregations.sum(call, rightKeys, partitioning);
    return Pairs.keys(call, Joins.join(call, lefts, rights, partitioning, Joins.Kind.INNER));
  }

  /** The records on the left, repeats included, that are not on the right. */
  public static Dataset subtract(Call call, Dataset left, Dataset right, Partitioning asked) {
    Partitioning partitioning =
        asked.equals(left.partitioning()) ? new Partitionings.ByPairKey(asked) : asked;
    Dataset lefts = asKeys(call, left, partitioning);
    Dataset rights = asKeys(call, right, partitioning);
    return Pairs.keys(call, Joins.eachKey(call, lefts, rights, partitioning, Unmatched.FUNCTION));
  }

  /** The pairs on the left whose keys are not on the right. */
  public static Dataset subtractByKey(
      Call call, Dataset left, Dataset right, Partitioning partitioning) {
    Dataset rights = Pairs.withoutValues(call, right);
    return Joins.eachKey(call, left, rights, partitioning, Unmatched.FUNCTION);
  }

  /** Each distinct record with its count. Repeats are dropped before the shuffle. */
  private static Dataset counted(Call call, Dataset records, Partitioning partitioning) {
    return Aggregations.sum(call, asKeys(call, records, partitioning), partitioning);
  }

  private static Dataset asKeys(Call call, Dataset records, Partitioning partitioning) {
    Dataset keys = Pairs.asKeys(call, records);
    boolean placed =
        partitioning instanceof Partitionings.ByPairKey byKey
            && byKey.pairs().equals(records.partitioning());
    return placed ? call.placedAs(keys, partitioning) : keys;
  }

  private enum Unmatched implements Unary<Object[], Iterator<?>> {
    FUNCTION;

    @Override
    public Iterator<?> call(Object[] groups) {
      return ((Group) groups[1]).isEmpty()
          ? ((Group) groups[0]).iterator()
          : Collections.emptyIterator();
    }
  }
}
