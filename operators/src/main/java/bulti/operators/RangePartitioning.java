package bulti.operators;

import bulti.core.plan.Partitioning;

/** Places keys in ranges, so that a search for some keys can skip the other partitions. */
public interface RangePartitioning extends Partitioning {
  RangeBounds bounds();
}
