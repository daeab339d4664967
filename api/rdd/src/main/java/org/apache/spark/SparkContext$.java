package org.apache.spark;

/** {@link SparkContext}'s static methods, where some Java programs look for them. */
public final class SparkContext$ {
  public static final SparkContext$ MODULE$ = new SparkContext$();

  private SparkContext$() {}

  public SparkContext getOrCreate() {
    return SparkContext.getOrCreate();
  }

  public SparkContext getOrCreate(SparkConf conf) {
    return SparkContext.getOrCreate(conf);
  }
}
