package org.apache.spark.sql;

/** What a write does when its folder exists. */
public enum SaveMode {
  Append,
  Overwrite,
  ErrorIfExists,
  Ignore
}
