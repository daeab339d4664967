package org.apache.spark.util;

import bulti.api.ScalaValues;
import bulti.operators.Moments;
import java.io.Serializable;
import java.util.Locale;
import scala.collection.IterableOnce;
import scala.collection.immutable.Seq;

/** The count, mean, variance and extremes of some numbers. */
public class StatCounter implements Serializable {
  private static final long serialVersionUID = 1;

  private final Moments moments;

  public StatCounter() {
    this(new Moments());
  }

  public StatCounter(IterableOnce<Object> values) {
    this();
    addAll(values);
  }

  /** For Bulti's own classes. */
  public StatCounter(Moments moments) {
    this.moments = moments;
  }

  public static StatCounter apply(IterableOnce<Object> values) {
    return new StatCounter(values);
  }

  public static StatCounter apply(Seq<Object> values) {
    return new StatCounter(values);
  }

  public StatCounter merge(double value) {
    moments.add(value);
    return this;
  }

  public StatCounter merge(IterableOnce<Object> values) {
    addAll(values);
    return this;
  }

  public StatCounter merge(StatCounter other) {
    moments.add(other.moments);
    return this;
  }

  public StatCounter copy() {
    return new StatCounter().merge(this);
  }

  public long count() {
    return moments.count();
  }

  public double mean() {
    return moments.mean();
  }

  public double sum() {
    return moments.mean() * moments.count();
  }

  public double max() {
    return moments.greatest();
  }

  public double min() {
    return moments.least();
  }

  public double variance() {
    return popVariance();
  }

  public double popVariance() {
    return moments.populationVariance();
  }

  public double sampleVariance() {
    return moments.sampleVariance();
  }

  public double stdev() {
    return popStdev();
  }

  public double popStdev() {
    return Math.sqrt(popVariance());
  }

  public double sampleStdev() {
    return Math.sqrt(sampleVariance());
  }

  @Override
  public String toString() {
    return String.format(
        Locale.ROOT,
        "(count: %d, mean: %f, stdev: %f, max: %f, min: %f)",
        count(),
        mean(),
        stdev(),
        max(),
        min());
  }

  private void addAll(IterableOnce<Object> values) {
    ScalaValues.list(values).forEach(value -> moments.add((Double) value));
  }
}
