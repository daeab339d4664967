package org.apache.spark;

import org.jspecify.annotations.Nullable;

/** {@link SparkEnv}'s static methods, where programs compiled by scalac look for them. */
public final class SparkEnv$ {
  public static final SparkEnv$ MODULE$ = new SparkEnv$();

  private SparkEnv$() {}

  public @Nullable SparkEnv get() {
    return SparkEnv.get();
  }
}
