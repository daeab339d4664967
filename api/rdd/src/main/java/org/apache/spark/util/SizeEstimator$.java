package org.apache.spark.util;

import org.jspecify.annotations.Nullable;

/** {@link SizeEstimator}'s static method, where programs compiled by scalac look for it. */
public final class SizeEstimator$ {
  public static final SizeEstimator$ MODULE$ = new SizeEstimator$();

  private SizeEstimator$() {}

  public long estimate(@Nullable Object root) {
    return SizeEstimator.estimate(root);
  }
}
