package org.apache.spark.util;

/** Sums and counts floating-point numbers. */
public class DoubleAccumulator extends AccumulatorV2<Double, Double> {
  private static final long serialVersionUID = 1;

  private double sum;
  private long count;

  public DoubleAccumulator() {}

  @Override
  public boolean isZero() {
    return sum == 0 && count == 0;
  }

  @Override
  public DoubleAccumulator copy() {
    DoubleAccumulator copy = new DoubleAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    sum = 0;
    count = 0;
  }

  @Override
  public void add(Double value) {
    add(value.doubleValue());
  }

  public void add(double value) {
    sum += value;
    count++;
  }

  @Override
  public void merge(AccumulatorV2<Double, Double> other) {
    DoubleAccumulator added = sameKind(other, DoubleAccumulator.class);
    sum += added.sum;
    count += added.count;
  }

  @Override
  public Double value() {
    return sum;
  }

  public double sum() {
    return sum;
  }

  /** How many numbers were added. */
  public long count() {
    return count;
  }

  public double avg() {
    return sum / count;
  }
}
