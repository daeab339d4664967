package org.apache.spark;

/** {@link SparkFiles}'s static methods, where programs compiled by scalac look for them. */
public final class SparkFiles$ {
  public static final SparkFiles$ MODULE$ = new SparkFiles$();

  private SparkFiles$() {}

  public String get(String name) {
    return SparkFiles.get(name);
  }

  public String getRootDirectory() {
    return SparkFiles.getRootDirectory();
  }
}
