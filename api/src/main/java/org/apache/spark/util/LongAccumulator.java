package org.apache.spark.util;

/** Sums and counts whole numbers. */
public class LongAccumulator extends AccumulatorV2<Long, Long> {
  private static final long serialVersionUID = 1;

  private long sum;
  private long count;

  public LongAccumulator() {}

  @Override
  public boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public LongAccumulator copy() {
    LongAccumulator copy = new LongAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Long value) {
    add(value.longValue());
  }

  public void add(long value) {
    sum += value;
    count++;
  }

  @Override
  public void merge(AccumulatorV2<Long, Long> other) {
    LongAccumulator added = sameKind(other, LongAccumulator.class);
    sum += added.sum;
    count += added.count;
  }

  @Override
  public Long value() {
    return sum;
  }

  public long sum() {
    return sum;
  }

  /** How many numbers were added. */
  public long count() {
    return count;
  }

  public double avg() {
    return (double) sum / count;
  }
}
