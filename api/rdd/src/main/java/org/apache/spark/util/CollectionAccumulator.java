package org.apache.spark.util;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Gathers what tasks add into a list, in no fixed order. */
public class CollectionAccumulator<T> extends AccumulatorV2<T, List<T>> {
  private static final long serialVersionUID = 1;

  private final List<T> items = new ArrayList<>();

  public CollectionAccumulator() {}

  @Override
  public synchronized boolean isZero() {
    return items.isEmpty();
  }

  @Override
  public synchronized CollectionAccumulator<T> copy() {
    CollectionAccumulator<T> copy = new CollectionAccumulator<>();
    copy.items.addAll(items);
    return copy;
  }

  @Override
  public CollectionAccumulator<T> copyAndReset() {
    return new CollectionAccumulator<>();
  }

  @Override
  public synchronized void reset() {
    items.clear();
  }

  @Override
  public void add(T item) {
    CollectionAccumulator<T> own = (CollectionAccumulator<T>) ofThisTask();
    synchronized (own) {
      own.items.add(item);
    }
  }

  @Override
  public void merge(AccumulatorV2<T, List<T>> other) {
    sameKind(other, CollectionAccumulator.class);
    List<T> added = other.value();
    CollectionAccumulator<T> own = (CollectionAccumulator<T>) ofThisTask();
    synchronized (own) {
      own.items.addAll(added);
    }
  }

  @Override
  public synchronized List<T> value() {
    return Collections.unmodifiableList(new ArrayList<>(items));
  }

  /** Replaces the items. */
  public synchronized void setValue(List<T> value) {
    items.clear();
    items.addAll(value);
  }
}
