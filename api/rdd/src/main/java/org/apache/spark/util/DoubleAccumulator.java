package org.apache.spark.util;

import java.io.Serializable;

/** Sums and counts floating-point numbers. */
public class DoubleAccumulator extends AccumulatorV2<Double, Double> {
  private static final long serialVersionUID = 1;

  private final Totals totals = new Totals();

  /** One object, so that a task can set it aside while a thread of its own is adding. */
  private static final class Totals implements Serializable {
    private static final long serialVersionUID = 1;

    double sum;
    long count;
  }

  public DoubleAccumulator() {}

  @Override
  public boolean isZero() {
    return totals.sum == 0 && totals.count == 0;
  }

  @Override
  public DoubleAccumulator copy() {
    DoubleAccumulator copy = new DoubleAccumulator();
    copy.merge(this);
    return copy;
  }

  @Override
  public void reset() {
    totals.sum = 0;
    totals.count = 0;
  }

  @Override
  public void add(Double value) {
    add(value.doubleValue());
  }

  public void add(double value) {
    add(value, 1);
  }

  @Override
  public void merge(AccumulatorV2<Double, Double> other) {
    DoubleAccumulator added = sameKind(other, DoubleAccumulator.class);
    add(added.totals.sum, added.totals.count);
  }

  @Override
  public Double value() {
    return totals.sum;
  }

  /** Replaces the sum, and leaves the count. */
  public void setValue(double value) {
    totals.sum = value;
  }

  public double sum() {
    return totals.sum;
  }

  /** How many numbers were added. */
  public long count() {
    return totals.count;
  }

  public double avg() {
    return totals.sum / totals.count;
  }

  private void add(double sum, long count) {
    Totals own = ((DoubleAccumulator) ofThisTask()).totals;
    own.sum += sum;
    own.count += count;
  }
}
