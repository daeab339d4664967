package org.apache.spark.util;

import bulti.core.size.ObjectSizes;
import org.jspecify.annotations.Nullable;

/** Estimates what objects take on the heap. */
public final class SizeEstimator {
  private SizeEstimator() {}

  /** The bytes of the object and of all that it reaches. */
  public static long estimate(@Nullable Object root) {
    return ObjectSizes.estimate(root);
  }
}
