package org.apache.spark.internal;

/** Names a value in a log message. Enums implement it. */
public interface LogKey {
  String name();
}
