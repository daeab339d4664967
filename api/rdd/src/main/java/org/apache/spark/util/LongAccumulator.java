package org.apache.spark.util;

import java.io.Serializable;

/** Sums and counts whole numbers. */
public class LongAccumulator extends AccumulatorV2<Long, Long> {
  private static final long serialVersionUID = 1;

  private final Totals totals = new Totals();

  /** One object, so that a task can set it aside while a thread of its own is adding. */
  private static final class Totals implements Serializable {
    private static final long serialVersionUID = 1;

    long sum;
    long count;
  }

  public LongAccumulator() {}

  @Override
  public boolean isZero() {
    return totals.sum == 0 && totals.count == 0;
  }

  @Override
  public LongAccumulator copy() {
    LongAccumulator copy = new LongAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    totals.sum = 0;
    totals.count = 0;
  }

  @Override
  public void add(Long value) {
    add(value.longValue());
  }

  public void add(long value) {
    add(value, 1);
  }

  @Override
  public void merge(AccumulatorV2<Long, Long> other) {
    LongAccumulator added = sameKind(other, LongAccumulator.class);
    add(added.totals.sum, added.totals.count);
  }

  @Override
  public Long value() {
    return totals.sum;
  }

  /** Replaces the sum, and leaves the count. */
  public void setValue(long value) {
    totals.sum = value;
  }

  public long sum() {
    return totals.sum;
  }

  /** How many numbers were added. */
  public long count() {
    return totals.count;
  }

  public double avg() {
    return (double) totals.sum / totals.count;
  }

  private void add(long sum, long count) {
    Totals own = ((LongAccumulator) ofThisTask()).totals;
    own.sum += sum;
    own.count += count;
  }
}
